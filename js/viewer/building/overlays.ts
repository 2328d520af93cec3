// The overlays that the "Show" boxes switch on. Each exists only while it is shown.
import { Group, type Mesh, type Material, type Plane, type Box3 } from 'three';
import { ClearanceOverlay, FloorOverlay, type OverlayOptions, type World } from 'voxway/three';
import { BlockedCells } from '../blocked-cells.js';
import { checked } from '../page.js';
import { discard } from '../scene.js';

/** The spacing grows with the model, so that a storey has about this many cells at most. */
const mostCells = 40_000;

export class Overlays extends Group {
  readonly #shown = new Map<string, FloorOverlay | ClearanceOverlay | BlockedCells>();

  constructor(
    private readonly world: World,
    private readonly bounds: Box3,
    private readonly cut: Plane,
    private readonly rowAxis: string,
  ) {
    super();
  }

  update({ elevation, radius, ...profile }: OverlayOptions): void {
    const {
      world,
      bounds: { min, max },
    } = this;
    const spacing = Math.max(0.2, Math.sqrt(((max.x - min.x) * (max.z - min.z)) / mostCells));
    const extent = Math.max(max.x - min.x, max.z - min.z);
    this.#keep('floor', profile, (options) => this.#clipped(new FloorOverlay(world, options)));
    this.#keep('clearance', { ...profile, radius, spacing }, (options) =>
      this.#clipped(new ClearanceOverlay(world, options)),
    );
    this.#keep(
      'blocked',
      { ...profile, radius, spacing, elevation },
      (options) => new BlockedCells(world, options, extent, this.rowAxis),
    );
  }

  #keep(
    name: string,
    options: OverlayOptions,
    create: (options: OverlayOptions) => FloorOverlay | ClearanceOverlay | BlockedCells,
  ): void {
    const overlay = this.#shown.get(name);
    if (overlay && checked(name)) {
      overlay.update(options);
    } else if (overlay) {
      discard(overlay);
      this.#shown.delete(name);
    } else if (checked(name)) {
      const made = create(options);
      this.#shown.set(name, made);
      this.add(made);
    }
  }

  #clipped<T extends Group>(overlay: T): T {
    for (const part of overlay.children) ((part as Mesh).material as Material).clippingPlanes = [this.cut];
    return overlay;
  }
}
