// What the overlays share. Each draws what the engine sees over the scene.
import { DoubleSide, Vector3 } from 'three';
import type { Plan } from '../model.js';
import type { Agent, AgentRules } from '../route.js';
import type { RuntimeWorld as MetricWorld } from '../runtime-world.js';
import { Helper, type HelperOptions, overFloor } from './helper.js';
import { World } from './world.js';

export interface OverlayOptions extends Agent, Pick<AgentRules, 'agent'>, HelperOptions {
  /** Metres between the cells drawn, above 0. Default 0.2. */
  spacing?: number;
  /** Of the storey whose blocked cells are drawn, in scene units. Default: the lowest. */
  elevation?: number;
}

export const defaultSpacing = 0.2;
export const glaze = {
  transparent: true,
  depthWrite: false,
  side: DoubleSide,
  toneMapped: false,
  ...overFloor,
};
export const metreOf = (world: MetricWorld) => (world instanceof World ? world.metre : 1);

/** The level axes along which columns and rows run. */
export function levelAxes(up: Vector3): [Vector3, Vector3] {
  return [new Vector3(1, 0, 0), up.z > up.y ? new Vector3(0, 1, 0) : new Vector3(0, 0, 1)];
}

export abstract class Overlay<Source extends MetricWorld | Plan> extends Helper {
  #options: OverlayOptions = {};
  #drawn = '';

  protected constructor(private readonly source: Source) {
    super();
  }

  /** Rebuilds the overlay if the world or the options have changed. Cheap enough to call in every frame. */
  update(options: OverlayOptions = this.#options): void {
    const state = JSON.stringify(['revision' in this.source && this.source.revision, options]);
    if (state !== this.#drawn) this.build(this.source, options);
    this.#options = options;
    this.#drawn = state;
  }

  protected abstract build(source: Source, options: OverlayOptions): void;
}
