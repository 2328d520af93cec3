// A plan of one storey, with the route.
import { type Box3, type Vector3 } from 'three';
import type { Surface } from 'voxway/three';
import { type Journey, sides } from '../journey.js';
import { colors } from '../markers.js';
import { element } from '../page.js';

const [width, height, border] = [380, 240, 14];

/** Thousands of thin triangles are drawn faster by the processor than by the graphics card. */
const inMemory: CanvasRenderingContext2DSettings = { willReadFrequently: true };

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
    const pen = this.#plan.getContext('2d', inMemory)!;
    pen.reset();
    pen.setTransform(this.#toMap);
    const trace = (values: Float64Array, corners: number) => {
      pen.beginPath();
      for (let i = 0; i < values.length; i += 3 * corners) {
        if (!this.#onStorey(values[i + 1]!)) continue;
        pen.moveTo(values[i]!, values[i + 2]!);
        for (let k = i + 3; k < i + 3 * corners; k += 3) pen.lineTo(values[k]!, values[k + 2]!);
      }
    };
    Object.assign(pen, { fillStyle: '#dbe3f0', strokeStyle: '#66738c', lineWidth: 1.5 / this.#toMap.a });
    trace(triangles, 3);
    pen.fill();
    trace(walls, 2);
    pen.stroke();
  }

  /** What is on other storeys is faint. */
  draw({ walker, pins, hero }: Journey): void {
    const pen = this.#canvas.getContext('2d', inMemory)!;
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
