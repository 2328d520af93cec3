import type { Object3D } from 'three';
import { type BakeOptions, bakeModel, openBytes } from '../bake.js';
import { VoxwayError } from '../base.js';
import type { Handle } from '../engine.js';
import type { Model, Site, Up } from '../model.js';
import { World as MetricWorld } from '../world.js';
import { modelFromObject3D, type FilterOptions } from './model.js';

const metresIn = { mm: 0.001, cm: 0.01, m: 1, in: 0.0254, ft: 0.3048 };

/** What one unit of a scene is: a name, or a number of metres. */
export type Unit = keyof typeof metresIn | number;

export interface SceneOptions extends BakeOptions, FilterOptions {
  /** Of positions, going in and coming out. Default `m`. */
  unit?: Unit;
  /** Default: the axis of the root's `up`. */
  up?: Up;
  /** Floors, places, links and zones, in the scene's unit. Default: none. */
  site?: Site;
}

function scaleOf(unit: Unit = 'm'): number {
  const scale = typeof unit === 'number' ? unit : metresIn[unit];
  if (scale > 0 && Number.isFinite(scale)) return scale;
  throw new VoxwayError(`unit must be mm, cm, m, in, ft or a number of metres above 0; got ${unit}`);
}

/** A world whose positions are in the scene's own unit. The agent, lengths and costs stay in metres. */
export class World extends MetricWorld {
  /** Scene units in a metre. */
  readonly metre: number;

  protected constructor(handle: Handle) {
    super(handle);
    this.metre = 1 / handle.scale;
  }

  /** Bakes every mesh in and below `root`, in world space. */
  static async fromObject3D(root: Object3D, options: SceneOptions = {}): Promise<World> {
    const model = modelFromObject3D(root, options);
    const { up = model.up, site, unit } = options;
    return new World(await bakeModel({ ...model, up, site }, options, scaleOf(unit)));
  }

  static override async bake(model: Model, options: BakeOptions = {}): Promise<World> {
    return new World(await bakeModel(model, options, 1));
  }

  /** Opens the contents of a `.vxw` file, for a scene in `unit`. */
  static override async fromBytes(
    bytes: ArrayBuffer | ArrayBufferView,
    { unit }: Pick<SceneOptions, 'unit'> = {},
  ): Promise<World> {
    return new World(await openBytes(bytes, scaleOf(unit)));
  }
}
