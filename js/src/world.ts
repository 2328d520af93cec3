import { type BakeOptions, bakeModel, openBytes } from './bake.js';
import type { Point, PointLike } from './base.js';
import type { CellLike } from './cells.js';
import type { Handle } from './engine.js';
import * as calls from './generated/world.js';
import type { Floor, Model } from './model.js';
import type { PositionArray } from './primitives.js';
import type { Agent, End, Route, RouteOptions } from './route.js';

/** An upright solid that can be added to a baked world. */
export interface Obstacle {
  /** Default `box`. */
  shape?: 'box' | 'cylinder';
  /** The centre of its base. */
  at: PointLike;
  /** Its extent along each axis, above 0. A cylinder fills this box. */
  size: PointLike;
  /** Degrees about the up axis, by the right-hand rule. Default 0. */
  yaw?: number;
  /** Reported as `Why.object`. */
  name?: string;
}

export interface WorldInfo {
  /** The corners of the model's bounding box. */
  min: Point;
  max: Point;
  triangles: number;
  /** Square metres of floor, whatever the radius. */
  floorArea: number;
  /** The site's, or else those found from the geometry. Lowest first. */
  floors: Floor[];
}

/** The floor that an agent can use, for drawing. */
export interface Surface {
  /** Nine numbers for each triangle. */
  triangles: PositionArray;
  /** Six numbers for each edge where the floor ends. */
  walls: PositionArray;
}

export interface FieldSample {
  at: Point;
  /** To the nearest goal. Infinite where the floor is cut off. */
  cost: number;
  /** Metres to the nearest wall, at most 2. */
  clearance: number;
}

/** Walking costs at the points of a regular lattice, on every storey. */
export interface Field {
  /** Metres between samples. */
  spacing: number;
  /** Only where the agent can stand. */
  samples: FieldSample[];
}

/** A baked model, and the questions that it answers. It lives in WebAssembly memory until `dispose()`. */
export class World {
  readonly #handle: Handle;
  #revision = 0;

  protected constructor(handle: Handle) {
    this.#handle = handle;
  }

  static async bake(model: Model, options: BakeOptions = {}): Promise<World> {
    return new World(await bakeModel(model, options, 1));
  }

  /** Opens the contents of a `.vxw` file. */
  static async fromBytes(bytes: ArrayBuffer | ArrayBufferView): Promise<World> {
    return new World(await openBytes(bytes, 1));
  }

  /** The contents of a `.vxw` file. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return calls.toBytes(this.#handle);
  }

  /** Counts the live changes, so that whatever is drawn from the world can tell when it is out of date. */
  get revision(): number {
    return this.#revision;
  }

  /** Prepares an agent's height, step and slope (or flight) now, so that no later query has to. */
  prepare(options: RouteOptions = {}): void {
    calls.prepare(this.#handle, options);
  }

  route(from: End, to: End, options: RouteOptions = {}): Route {
    return calls.route(this.#handle, from, to, options);
  }

  /** The cheapest route to any of the goals. */
  routeToNearest(from: End, goals: readonly End[], options: RouteOptions = {}): Route {
    return calls.routeToNearest(this.#handle, from, goals, options);
  }

  /** The cost from everywhere to the nearest goal, sampled every `spacing` metres, above 0. With no goals it gives clearance alone. */
  field(goals: readonly End[], spacing: number, options: RouteOptions = {}): Field {
    return calls.field(this.#handle, goals, spacing, options);
  }

  /** The nearest place where the agent can stand, within `options.snap`. */
  snap(near: End, options: RouteOptions = {}): Point | null {
    return calls.snap(this.#handle, near, options);
  }

  /** A point that the agent can reach from `from`. The same seed, a whole number from 0, gives the same point. */
  randomPoint(from: End, seed: number, options: RouteOptions = {}): Point | null {
    return calls.randomPoint(this.#handle, from, seed, options);
  }

  /** Whether the agent can go in a straight line, as seen from above, from one point to the other. */
  isClear(from: PointLike, to: PointLike, options: RouteOptions = {}): boolean {
    return calls.isClear(this.#handle, from, to, options);
  }

  /** Whether a route can still be followed in the world as it is now. */
  isValid(route: Route, options: RouteOptions = {}): boolean {
    return calls.isValid(this.#handle, route, options);
  }

  info(agent: Agent = {}): WorldInfo {
    return calls.info(this.#handle, agent);
  }

  surface(agent: Agent = {}): Surface {
    return calls.surface(this.#handle, agent);
  }

  /** A copy of the model as it was baked, with plans as triangles and without live changes. */
  model(): Model {
    return calls.model(this.#handle);
  }

  /** Returns the id that `move` and `remove` take. */
  add(obstacle: Obstacle): number {
    const id = calls.add(this.#handle, obstacle);
    this.#revision++;
    return id;
  }

  /** Puts the centre of an obstacle's base at `at`. */
  move(id: number, at: PointLike): void {
    calls.move(this.#handle, id, at);
    this.#revision++;
  }

  remove(id: number): void {
    calls.remove(this.#handle, id);
    this.#revision++;
  }

  /** Closes or opens every zone and link of this name. */
  setClosed(name: string, closed: boolean): void {
    calls.setClosed(this.#handle, name, closed);
    this.#revision++;
  }

  /** Fills or empties a cell of `Model.voxels`. */
  setCell(cell: CellLike, solid: boolean): void {
    calls.setCell(this.#handle, cell, solid);
    this.#revision++;
  }

  /** Frees the world. Any later use throws, except a second `dispose()`. */
  dispose(): void {
    this.#handle.dispose(calls.disposeWorld);
  }
}
