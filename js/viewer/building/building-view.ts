// The parts of a building's scene that depend on the storey shown: the model, labels, overlays and minimap.
import { type Box3, Group } from 'three';
import type { Model, RouteOptions } from 'voxway/three';
import { checked } from '../page.js';
import { discard } from '../scene.js';
import type { Stage } from '../stage.js';
import { type Baked, floorsOf } from './baked.js';
import { BuildingMesh } from './building-mesh.js';
import { Minimap } from './minimap.js';
import { Overlays } from './overlays.js';
import { Places } from './places.js';
import { Storeys } from './storeys.js';

export class BuildingView extends Group {
  readonly storeys: Storeys;
  readonly places: Places;
  readonly minimap: Minimap;
  readonly bounds: Box3;
  mesh: BuildingMesh;
  #baked: Baked;
  #overlays: Overlays | undefined;
  #storey = 0;
  #shown = '';

  constructor(
    private readonly stage: Stage,
    private readonly model: Model,
    baked: Baked,
    private readonly rowAxis: string,
    isVenue: boolean,
  ) {
    super();
    this.#baked = baked;
    this.storeys = new Storeys(floorsOf(baked));
    this.places = new Places(baked.world.model().site?.places ?? [], isVenue);
    this.mesh = new BuildingMesh(model, this.storeys.floors, new Set());
    this.bounds = this.mesh.bounds;
    this.minimap = new Minimap(this.bounds);
    this.add(this.mesh, this.places);
  }

  /** With `passable`, the model is drawn again with those objects faint. */
  rebaked(baked: Baked, passable?: ReadonlySet<string>): void {
    this.#baked = baked;
    this.#shown = '';
    if (this.#overlays) discard(this.#overlays);
    this.#overlays = undefined;
    if (!passable) return;
    discard(this.mesh);
    this.mesh = new BuildingMesh(this.model, this.storeys.floors, passable);
    this.add(this.mesh);
  }

  /** Shows the chosen storey, or that of height `y`. Returns whether anything changed. */
  showStorey(y: number): boolean {
    const { index, cut } = this.storeys.chosen(y);
    const state = [index, cut, checked('lowWalls'), checked('places')].join();
    if (state === this.#shown) return false;
    this.#shown = state;
    this.#storey = index;
    this.mesh.cutAway(cut, checked('lowWalls'));
    const [low, high] = this.storeys.heights(index);
    // Where nothing is cut away, the top storey hides the others.
    this.places.showLabels(
      ...this.storeys.heights(cut === undefined ? this.storeys.floors.length - 1 : index),
    );
    // The tops of walls and racks are floor too, and would hide the plan.
    this.minimap.setStorey(this.#baked.surface, low, Math.min(high, (cut ?? Infinity) - 0.5));
    this.stage.relight();
    return true;
  }

  showOverlays({ radius }: RouteOptions): void {
    const { world, profile } = this.#baked;
    if (!this.#overlays) {
      this.#overlays = new Overlays(world, this.bounds, this.mesh.cut, this.rowAxis);
      this.add(this.#overlays);
    }
    this.#overlays.update({
      ...profile.agent,
      radius,
      elevation: this.storeys.floors[this.#storey]!.elevation,
    });
  }
}
