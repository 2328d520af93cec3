import { type Point, type PointLike, VoxwayError } from './base.js';
import type { Handle } from './engine.js';
import * as calls from './generated/runtime.js';
import { create, loaderOf } from './load.js';
import { prepareInWorker } from './migration.js';
import type { Floor, Link, Place, Zone } from './model.js';
import type { PositionArray, Positions, UnitVector } from './primitives.js';
import { Query } from './query.js';
import {
  type Agent,
  type End,
  prepareAgent,
  type Route,
  type RouteAgent,
  type RouteOptions,
} from './route.js';
import type { ThreadOptions } from './thread.js';
import { Request } from './wire.js';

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
export let handleOf: (world: RuntimeWorld) => Handle;

export type Bytes = ArrayBuffer | ArrayBufferView;

export const viewOf = (bytes: Bytes): ArrayBufferView =>
  ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);

export const loadRuntime = loaderOf('runtime', () => new URL('./runtime.wasm', import.meta.url));

const measures = ['radius', 'height', 'step', 'slope', 'drop', 'climb', 'jump', 'stepFree'] as const;

/** All that a world can do without its geometry. It lives in WebAssembly memory until `dispose()`. */
export class RuntimeWorld {
  /** Whether it holds only one agent's navmesh and the site. Its calls then default to that agent, and refuse any other. */
  readonly isRuntime: boolean;
  readonly #handle: Handle;
  #revision = 0;

  static {
    handleOf = (world) => world.#handle;
  }

  protected constructor(handle: Handle) {
    this.#handle = handle;
    this.isRuntime = calls.isRuntime(handle);
  }

  /** Opens the contents of a runtime `.vxw` file. */
  static async fromBytes(bytes: Bytes): Promise<RuntimeWorld> {
    return new RuntimeWorld(
      await create(loadRuntime, 'world', calls.fromRuntimeBytes(new Request(1), viewOf(bytes))),
    );
  }

  /** The one that it was baked for. */
  agent(): RouteAgent {
    return calls.agent(this.#handle);
  }

  protected withDefaults(options: Agent): Agent {
    const agent = prepareAgent(options);
    const { step, slope, stairs, ...own } = this.agent();
    const given = Object.fromEntries(Object.entries(agent).filter(([, value]) => value !== undefined));
    return { ...own, ...(agent.stepFree === undefined && { step, slope, stairs }), ...given };
  }

  /** In C++ a measure that has its default counts as left out, so one that was given is checked here. */
  protected fitted<Options extends Agent>(options: Options): Options {
    if (!this.isRuntime) return options;
    const agent = prepareAgent(options);
    if (measures.some((measure) => agent[measure] !== undefined))
      calls.requireAgent(this.#handle, this.withDefaults(agent));
    return options;
  }

  protected changed(): void {
    this.#revision++;
  }

  /** Counts the live changes, so that whatever is drawn from the world can tell when it is out of date. */
  get revision(): number {
    return this.#revision;
  }

  /**
   * Prepares an agent's height, step and slope (or flight), costs and jumps now, so that no later query has to.
   * Unless `why` is false it prepares reasons too, which takes about as long as a bake.
   */
  prepare(options?: RouteOptions & { worker?: false }): void;
  /** The same in a Worker. The world, its queries and its crowds can be used and changed meanwhile. */
  prepare(options: RouteOptions & ThreadOptions & { worker: true | string | URL }): Promise<void>;
  prepare(options: RouteOptions & ThreadOptions): void | Promise<void>;
  prepare(options: RouteOptions & ThreadOptions = {}): void | Promise<void> {
    return options.worker
      ? this.#prepareInWorker(options)
      : calls.prepare(this.#handle, this.fitted(options));
  }

  async #prepareInWorker(options: RouteOptions & ThreadOptions): Promise<void> {
    await prepareInWorker(this.#handle, { ...this.fitted(options) });
  }

  /** Does all the slow work for these options now. Throws for flight or a long body. */
  query(options: RouteOptions = {}): Query {
    return new Query(this.#handle, this.fitted(options));
  }

  route(from: End, to: End, options: RouteOptions = {}): Route {
    return calls.route(this.#handle, from, to, this.fitted(options));
  }

  /** The cheapest route to any of the goals. */
  routeToNearest(from: End, goals: readonly End[], options: RouteOptions = {}): Route {
    return calls.routeToNearest(this.#handle, from, goals, this.fitted(options));
  }

  /** The cost from everywhere to the nearest goal, sampled every `spacing` metres, above 0. With no goals it gives clearance alone. */
  field(goals: readonly End[], spacing: number, options: RouteOptions = {}): Field {
    return calls.field(this.#handle, goals, spacing, this.fitted(options));
  }

  /** The nearest place where the agent can stand, within `options.snap`. */
  snap(near: End, options: RouteOptions = {}): Point | null {
    return calls.snap(this.#handle, near, this.fitted(options));
  }

  /** A point that the agent can reach from `from`, `within` so many metres of it. The same seed, a whole number from 0, gives the same point. */
  randomPoint(from: End, seed: number, options: RouteOptions = {}, within = Infinity): Point | null {
    return calls.randomPoint(this.#handle, from, seed, this.fitted(options), within);
  }

  /** Moves the agent as far towards `to` as it can go, along walls and up steps, and returns where it ends. */
  slide(from: PointLike, to: PointLike, options: RouteOptions = {}): Point {
    return calls.slide(this.#handle, from, to, this.fitted(options));
  }

  /** The first wall on the straight way to `to`, as seen from above. */
  raycast(from: PointLike, to: PointLike, options: RouteOptions = {}): RayHit | null {
    return calls.raycast(this.#handle, from, to, this.fitted(options));
  }

  /** Whether the agent can go in a straight line, as seen from above, from one point to the other. */
  isClear(from: PointLike, to: PointLike, options: RouteOptions = {}): boolean {
    return calls.isClear(this.#handle, from, to, this.fitted(options));
  }

  /** Whether a route's own agent can still follow it, in the world as it is now. Options override what they name. */
  isValid(route: Route, options: RouteOptions = {}): boolean {
    return calls.isValid(this.#handle, { route, options: this.fitted(options) });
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

  /** The zones as they are now. */
  zones(): Zone[] {
    return calls.zones(this.#handle);
  }

  /** The links as they are now. */
  links(): Link[] {
    return calls.links(this.#handle);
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

  addZone(zone: Zone): void {
    calls.addZone(this.#handle, zone);
    this.#revision++;
  }

  /** Removes every zone of this name. */
  removeZone(name: string): void {
    calls.removeZone(this.#handle, name);
    this.#revision++;
  }

  /**
   * Adds to a runtime world the floor of another for the same agent, or of its bytes. They are joined wherever their
   * bounds meet. Returns the id that `removePart` takes.
   */
  join(other: RuntimeWorld | Bytes): number {
    if (other instanceof RuntimeWorld && other.#handle.engine !== this.#handle.engine)
      throw new VoxwayError(
        'a world of voxway and one of voxway/runtime are joined through bytes. Give those',
      );
    const id =
      other instanceof RuntimeWorld
        ? calls.join(this.#handle, other.#handle)
        : calls.joinBytes(this.#handle, viewOf(other));
    this.#revision++;
    return id;
  }

  removePart(id: number): void {
    calls.removePart(this.#handle, id);
    this.#revision++;
  }

  /** Closes or opens every zone and link of this name. */
  setClosed(name: string, closed: boolean): void {
    calls.setClosed(this.#handle, name, closed);
    this.#revision++;
  }

  /** Frees the world. Any later use throws, except a second `dispose()`. */
  dispose(): void {
    this.#handle.dispose(calls.disposeWorld);
  }
}
