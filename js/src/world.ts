import { type BakeOptions, bakeModel, openBytes } from './bake.js';
import { type Point, type PointLike, VoxwayError } from './base.js';
import type { CellLike } from './cells.js';
import type { Handle } from './engine.js';
import * as calls from './generated/world.js';
import type { Floor, Link, Model, Place } from './model.js';
import type { PositionArray, Positions, UnitVector } from './primitives.js';
import { Query } from './query.js';
import type { Agent, End, Route, RouteOptions } from './route.js';

/** An upright solid that can be added to a baked world. */
export interface Obstacle {
  /** Default `box`. */
  shape?: 'box' | 'cylinder' | 'mesh';
  /** The centre of its base. */
  at: PointLike;
  /** Its extent along each axis, above 0. A cylinder fills this box, and a mesh needs none. */
  size?: PointLike;
  /** Degrees about the up axis, by the right-hand rule. Default 0. */
  yaw?: number;
  /** Reported as `Why.object`. */
  name?: string;
  /** Of a mesh: nine numbers for each triangle, measured from `at`. */
  triangles?: Positions;
}

export function prepareObstacle(obstacle: Obstacle): Obstacle {
  if (obstacle.shape !== 'mesh' && !obstacle.size) throw new VoxwayError('an obstacle needs a size');
  if ((obstacle.triangles?.length ?? 0) % 9 === 0) return obstacle;
  throw new VoxwayError("an obstacle's triangles need nine numbers each");
}

/** The first wall in an agent's way. */
export interface RayHit {
  /** Where the agent stands when it touches the wall. */
  at: Point;
  /** Level, and out of the wall. */
  normal: UnitVector;
  /** Metres from the start. */
  distance: number;
  /** The wall's name, if it has one. */
  object?: string; // getter: named_object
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
  /** For each triangle, the number of its connected part. */
  components: Uint32Array;
  /** For each triangle, an index into `areaNames`. */
  areas: Uint32Array;
  /** The objects and zones that the floor lies on or in. */
  areaNames: string[];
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

/** For the parts of the package that call on a world from outside its class. */
export let handleOf: (world: World) => Handle;

/** A baked model, and the questions that it answers. It lives in WebAssembly memory until `dispose()`. */
export class World {
  readonly #handle: Handle;
  #revision = 0;

  static {
    handleOf = (world) => world.#handle;
  }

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

  /** The contents of a `.vxw` file. A compact one keeps only the floor for the baked height, step and slope. */
  toBytes({ compact = false }: { compact?: boolean } = {}): Uint8Array<ArrayBuffer> {
    return compact ? calls.toCompactBytes(this.#handle) : calls.toBytes(this.#handle);
  }

  /** Counts the live changes, so that whatever is drawn from the world can tell when it is out of date. */
  get revision(): number {
    return this.#revision;
  }

  /**
   * Prepares an agent's height, step and slope (or flight), costs and jumps now, so that no later query has to.
   * Unless `why` is false it prepares reasons too, which takes about as long as a bake.
   */
  prepare(options: RouteOptions = {}): void {
    calls.prepare(this.#handle, options);
  }

  /** Does all the slow work for these options now. Throws for flight or a long body. */
  query(options: RouteOptions = {}): Query {
    return new Query(this.#handle, options);
  }

  route(from: End, to: End, options: RouteOptions = {}): Route {
    return calls.route(this.#handle, from, to, options);
  }

  /** The cheapest route to any of the goals. */
  routeToNearest(from: End, goals: readonly End[], options: RouteOptions = {}): Route {
    return calls.routeToNearest(this.#handle, from, goals, options);
  }

  /** A route through each of `via`, and then to the nearest of the goals. */
  tour(from: End, via: readonly End[], goals: readonly End[], options: RouteOptions = {}): Route {
    return calls.tour(this.#handle, from, via, goals, options);
  }

  /** The cost from each start to each goal, a row to a start. Infinite where there is no route. */
  matrix(from: readonly End[], to: readonly End[], options: RouteOptions = {}): number[][] {
    return calls.matrix(this.#handle, from, to, options);
  }

  /** The cost from everywhere to the nearest goal, sampled every `spacing` metres, above 0. With no goals it gives clearance alone. */
  field(goals: readonly End[], spacing: number, options: RouteOptions = {}): Field {
    return calls.field(this.#handle, goals, spacing, options);
  }

  /** The nearest place where the agent can stand, within `options.snap`. */
  snap(near: End, options: RouteOptions = {}): Point | null {
    return calls.snap(this.#handle, near, options);
  }

  /** A point that the agent can reach from `from`, `within` so many metres of it. The same seed, a whole number from 0, gives the same point. */
  randomPoint(from: End, seed: number, options: RouteOptions = {}, within = Infinity): Point | null {
    return calls.randomPoint(this.#handle, from, seed, options, within);
  }

  /** Moves the agent as far towards `to` as it can go, along walls and up steps, and returns where it ends. */
  slide(from: PointLike, to: PointLike, options: RouteOptions = {}): Point {
    return calls.slide(this.#handle, from, to, options);
  }

  /** The first wall on the straight way to `to`, as seen from above. */
  raycast(from: PointLike, to: PointLike, options: RouteOptions = {}): RayHit | null {
    return calls.raycast(this.#handle, from, to, options);
  }

  /** Whether the agent can go in a straight line, as seen from above, from one point to the other. */
  isClear(from: PointLike, to: PointLike, options: RouteOptions = {}): boolean {
    return calls.isClear(this.#handle, from, to, options);
  }

  /** Whether a route's own agent can still follow it, in the world as it is now. Options override what they name. */
  isValid(route: Route, options: RouteOptions = {}): boolean {
    return calls.isValid(this.#handle, { route, options });
  }

  info(agent: Agent = {}): WorldInfo {
    return calls.info(this.#handle, agent);
  }

  /** The floor that is at least `radius` metres from the walls. */
  surface(agent: Agent = {}, radius = 0): Surface {
    return calls.surface(this.#handle, agent, radius);
  }

  /** The places that a name stands for as an end: one, or all that match a pattern, or every exit. */
  places(name: string): Place[] {
    return calls.places(this.#handle, name);
  }

  /** The links as they are now. */
  links(): Link[] {
    return calls.links(this.#handle);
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

  /** Puts the centre of an obstacle's base at `at`, and turns it to `yaw` degrees if that is given. */
  move(id: number, at: PointLike, yaw?: number): void {
    calls.move(this.#handle, id, at, yaw ?? null);
    this.#revision++;
  }

  remove(id: number): void {
    calls.remove(this.#handle, id);
    this.#revision++;
  }

  addLink(link: Link): void {
    calls.addLink(this.#handle, link);
    this.#revision++;
  }

  /** Removes every link of this name. */
  removeLink(name: string): void {
    calls.removeLink(this.#handle, name);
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
