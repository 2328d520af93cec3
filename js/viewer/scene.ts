import type { Box3, Group, Mesh, Object3D, Raycaster, Material, Texture } from 'three';

/** Follows the pointer until it is released. */
export interface Drag {
  move(ray: Raycaster): void;
  end?(): void;
}

/** One of the things that the viewer shows. */
export interface ViewerScene {
  /** Chooses the controls that are shown. */
  readonly kind: 'building' | 'unbaked' | 'layout' | 'maze' | 'life';
  readonly root: Group;
  readonly bounds: Box3;
  /** What the camera can follow. */
  readonly hero?: Object3D;
  /** Takes over the page. Until then a scene changes nothing, so one that fails to load leaves the last in place. */
  start(address: URLSearchParams): void;
  /** What the address should keep. */
  address(): Record<string, string | undefined>;
  /** Metres between the markers, if both are set. */
  apart?(): number | undefined;
  /** A control of this name was changed or pressed. */
  changed(name: string): void | Promise<void>;
  click?(ray: Raycaster): void;
  grab?(ray: Raycaster): Drag | undefined;
  /** `seconds` is 0 while paused. Returns whether anything moved. */
  update(seconds: number): boolean;
  dispose(): void;
}

/** Takes an object out of the scene, and frees all that it and its children hold. */
export function discard(object: Object3D): void {
  const parts: Object3D[] = [];
  object.traverse((part) => parts.push(part));
  for (const part of parts) {
    const { geometry, material } = part as Partial<
      Mesh<Mesh['geometry'], Material & { map?: Texture | null }>
    >;
    geometry?.dispose();
    material?.map?.dispose();
    material?.dispose();
    part.dispose();
    part.removeFromParent();
  }
}
