// A plan of one storey, with the route.
import { type Box3, type Vector3 } from 'three';
import type { Surface } from 'voxway/three';
import { colors, type Journey, sides } from '../journey.js';
import { element } from '../page.js';

const [width, height, border] = [380, 240, 14];

export class Minimap {
  readonly #canvas = element<HTMLCanvasElement>('minimap');
  readonly #plan = Object.assign(document.createElement('canvas'), { width, height });
  readonly #toMap: DOMMatrix;
  #onStorey: (y: number) => boolean = () => true;

  constructor({ min, max }: Box3) {
    const scale = Math.min((width - 2 * border) / (max.x - min.x), (height - 2 * border) / (max.z - min.z));
    this.#toMap = new DOMMatrix()
      .translate(width / 2, height / 2)
      .scale(scale)
      .translate(-(min.x + max.x) / 2, -(min.z + max.z) / 2);
  }

  /** Draws the floor between two heights. */
  setStorey({ triangles, walls }: Surface, low: number, high: number): void {
    Object.assign(this.#canvas, { width, height });
    this.#onStorey = (y) => y >= low && y < high;
    const pen = this.#plan.getContext('2d')!;
    pen.reset();
    pen.setTransform(this.#toMap);
    const trace = (values: Float64Array, corners: number, paint: () => void) => {
      for (let i = 0; i < values.length; i += 3 * corners) {
        if (!this.#onStorey(values[i + 1]!)) continue;
        pen.beginPath();
        for (let k = i; k < i + 3 * corners; k += 3) pen.lineTo(values[k]!, values[k + 2]!);
        paint();
      }
    };
    Object.assign(pen, {
      fillStyle: '#e1e7f1',
      strokeStyle: '#e1e7f1',
      lineWidth: 1 / this.#toMap.a,
      lineJoin: 'bevel',
    });
    trace(triangles, 3, () => {
      pen.fill();
      pen.stroke();
    });
    Object.assign(pen, { strokeStyle: '#66738c', lineWidth: 1.5 / this.#toMap.a });
    trace(walls, 2, () => pen.stroke());
  }

  /** What is on other storeys is faint. */
  draw({ walker, pins, hero }: Journey): void {
    const pen = this.#canvas.getContext('2d')!;
    const pixel = 1 / this.#toMap.a;
    pen.reset();
    pen.drawImage(this.#plan, 0, 0);
    pen.setTransform(this.#toMap);
    Object.assign(pen, { strokeStyle: colors.route, lineWidth: 4 * pixel });
    const begin = ({ y }: Vector3) =>
      Object.assign(pen, { globalAlpha: this.#onStorey(y) ? 1 : 0.25 }).beginPath();
    walker.curve.points.forEach((point, i, points) => {
      begin(point);
      for (const { x, z } of points.slice(i, i + 2)) pen.lineTo(x, z);
      pen.stroke();
    });
    for (const [{ visible, position }, color] of [
      ...sides.map((side) => [pins[side], colors[side]] as const),
      [hero, colors.hero] as const,
    ]) {
      if (!visible) continue;
      begin(position);
      pen.arc(position.x, position.z, 8 * pixel, 0, 2 * Math.PI);
      Object.assign(pen, { fillStyle: color }).fill();
    }
  }
}
