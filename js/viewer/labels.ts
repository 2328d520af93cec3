// Text that is pinned to points of the scene.
import type { Camera, Scene, Vector3 } from 'three';
import { CSS2DObject, CSS2DRenderer } from 'three/addons/renderers/CSS2DRenderer.js';
import { make } from './page.js';

/** Pixels kept free between two labels. */
const spacing = 3;

export function label(text: string, at: Vector3): CSS2DObject {
  const object = new CSS2DObject(make('div', {}, text));
  object.position.copy(at);
  return object;
}

function touch(a: DOMRect, b: DOMRect): boolean {
  const across = Math.max(a.left - b.right, b.left - a.right);
  const down = Math.max(a.top - b.bottom, b.top - a.bottom);
  return across < spacing && down < spacing;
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
    const shown: DOMRect[] = [];
    for (const { div, box } of labels) {
      const fits = !shown.some((other) => touch(box, other));
      if (fits && box.width > 0) shown.push(box);
      div.style.visibility = fits ? '' : 'hidden';
    }
  }
}
