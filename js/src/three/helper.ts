import { type BufferGeometry, Group, type Material, Object3D, Vector3 } from 'three';
import type { Up } from '../model.js';

export interface HelperOptions {
  /** Default: the axis of `Object3D.DEFAULT_UP`. */
  up?: Up;
}

export function upVector(up?: Up): Vector3 {
  if (up === undefined) return Object3D.DEFAULT_UP.clone();
  return up === 'y' ? new Vector3(0, 1, 0) : new Vector3(0, 0, 1);
}

/** Draws over the floor that it lies on, at any distance, without flicker. */
export const overFloor = { polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -2 };

type Drawable = Object3D & { geometry: BufferGeometry; material: Material };

/** Something drawn over a scene, which no bake counts and no ray hits. It owns its parts. */
export abstract class Helper extends Group {
  readonly isVoxwayHelper = true;
  readonly #parts: Drawable[] = [];

  /** Frees the geometry and the materials. */
  override dispose(): void {
    for (const { geometry, material } of this.#parts) {
      geometry.dispose();
      material.dispose();
    }
  }

  protected own<T extends Drawable>(part: T): T {
    part.raycast = () => undefined;
    this.#parts.push(part);
    this.add(part);
    return part;
  }

  protected replace(part: Drawable, geometry: BufferGeometry): void {
    part.geometry.dispose();
    part.geometry = geometry;
  }
}
