import { type BufferGeometry, Group, type Material, type Object3D } from 'three';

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
