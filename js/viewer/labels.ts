// Text that is pinned to points of the scene.
import type { Camera, Scene, Vector3 } from 'three';
import { CSS2DObject, CSS2DRenderer } from 'three/addons/renderers/CSS2DRenderer.js';
import { make, touch } from '../dom/dom.js';

export function label(text: string, at: Vector3): CSS2DObject {
  const object = new CSS2DObject(make('div', {}, text));
  object.position.copy(at);
  return object;
}

/** A ring round a point, which labels keep off. */
export function ring(): CSS2DObject {
  return new CSS2DObject(make('span', { className: 'mark' }));
}

export class Labels {
  readonly #renderer: CSS2DRenderer;

  constructor(element: HTMLElement) {
    this.#renderer = new CSS2DRenderer({ element });
  }

  setSize(width: number, height: number): void {
    this.#renderer.setSize(width, height);
  }

  /** A label that would touch an earlier one is hidden, until zooming in makes room for it. */
  render(scene: Scene, camera: Camera): void {
    this.#renderer.render(scene, camera);
    // All are measured before any is changed, so that the page is laid out once.
    const labels = [...this.#renderer.domElement.querySelectorAll('div')].map((div) => ({
      div,
      box: div.getBoundingClientRect(),
    }));
    const shown = [...this.#renderer.domElement.querySelectorAll('span')]
      .map((mark) => mark.getBoundingClientRect())
      .filter(({ width }) => width > 0);
    for (const { div, box } of labels) {
      const fits = !shown.some((other) => touch(box, other));
      if (fits && box.width > 0) shown.push(box);
      div.style.visibility = fits ? '' : 'hidden';
    }
  }

  /** Draws those that show onto a picture of the scene, which is measured in CSS pixels. */
  paint(pen: CanvasRenderingContext2D): void {
    const origin = this.#renderer.domElement.getBoundingClientRect();
    for (const div of this.#renderer.domElement.querySelectorAll('div')) {
      const { x, y, width, height } = div.getBoundingClientRect();
      const { visibility, backgroundColor, color, fontWeight, fontSize, fontFamily } = getComputedStyle(div);
      if (width === 0 || visibility === 'hidden') continue;
      const [left, top] = [x - origin.x, y - origin.y];
      pen.beginPath();
      pen.roundRect(left, top, width, height, height / 2);
      Object.assign(pen, { fillStyle: backgroundColor }).fill();
      Object.assign(pen, { fillStyle: color, textAlign: 'center', textBaseline: 'middle' });
      pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
      pen.fillText(div.textContent, left + width / 2, top + height / 2, width - height / 2);
    }
  }
}
