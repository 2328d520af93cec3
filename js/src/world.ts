import { type BakeOptions, bakeModel, openBytes } from './bake.js';
import type { CellLike } from './cells.js';
import { Handle } from './engine.js';
import * as calls from './generated/world.js';
import type { Model } from './model.js';
import type { Agent, End, Route, RouteOptions } from './route.js';
import { handleOf, RuntimeWorld } from './runtime-world.js';

/** A baked model, and the questions that it answers. It lives in WebAssembly memory until `dispose()`. */
export class World extends RuntimeWorld {
  static async bake(model: Model, options: BakeOptions = {}): Promise<World> {
    return new World(await bakeModel(model, options, 1));
  }

  /** Opens the contents of a `.vxw` file. */
  static override async fromBytes(bytes: ArrayBuffer | ArrayBufferView): Promise<World> {
    return new World(await openBytes(bytes, 1));
  }

  /** The contents of a `.vxw` file: with `compact`, of a compact copy, which is freed again. */
  toBytes({ compact = false }: { compact?: boolean } = {}): Uint8Array<ArrayBuffer> {
    if (!compact) return calls.toBytes(handleOf(this));
    const copy = this.compact();
    try {
      return copy.toBytes();
    } finally {
      copy.dispose();
    }
  }

  /**
   * A copy that saves small. It keeps only the floor for one height, step and slope, and serves any radius.
   * What is left out of `agent` is as it was baked.
   */
  compact(agent: Agent = {}): this {
    return this.#at(calls.compact(handleOf(this), this.withDefaults(agent)));
  }

  get isCompact(): boolean {
    return calls.isCompact(handleOf(this));
  }

  /** A route through each of `via`, and then to the nearest of the goals. */
  tour(from: End, via: readonly End[], goals: readonly End[], options: RouteOptions = {}): Route {
    return calls.tour(handleOf(this), from, via, goals, this.fitted(options));
  }

  /** The cost from each start to each goal, a row to a start. Infinite where there is no route. */
  matrix(from: readonly End[], to: readonly End[], options: RouteOptions = {}): number[][] {
    return calls.matrix(handleOf(this), from, to, this.fitted(options));
  }

  /** A copy of the model as it was baked, with plans as triangles and without live changes. */
  model(): Model {
    return calls.model(handleOf(this));
  }

  /** Fills or empties a cell of `Model.voxels`. */
  setCell(cell: CellLike, solid: boolean): void {
    calls.setCell(handleOf(this), cell, solid);
    this.changed();
  }

  /**
   * A copy for one agent that holds only its navmesh and the site. Its bytes open at once, also in `voxway/runtime`.
   * What is left out of `agent` is as it was baked.
   */
  runtime(agent: Agent = {}): this {
    return this.#at(calls.runtime(handleOf(this), this.withDefaults(agent)));
  }

  /** The new world at an address, of this one's class and unit. */
  #at(address: number): this {
    const { engine, scale } = handleOf(this);
    const Same = this.constructor as new (handle: Handle) => this;
    return new Same(new Handle(engine, 'world', address, scale));
  }
}
