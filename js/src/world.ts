import { type BakeOptions, bakeModel, openBytes } from './bake.js';
import { type Point, type PointLike, statuses } from './base.js';
import { type CellLike, writeCell } from './cells.js';
import type { Handle } from './engine.js';
import { type Floor, linkKinds, type Model, readFloors, readModel } from './model.js';
import {
  type Agent,
  type End,
  readRoute,
  type Route,
  type RouteOptions,
  writeAgent,
  writeEnd,
  writeOptions,
} from './route.js';
import type { Reply, Request } from './wire.js';

const shapes = ['box', 'cylinder'] as const;

/** An upright solid that can be added to a baked world. */
export interface Obstacle {
  /** Default `box`. */
  shape?: (typeof shapes)[number];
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
  triangles: Float64Array;
  /** Six numbers for each edge where the floor ends. */
  walls: Float64Array;
}

/** Walking costs at the points of a regular lattice, on every storey. */
export interface Field {
  /** Metres between samples. */
  spacing: number;
  /** Only where the agent can stand. `cost` is infinite where the floor is cut off; `clearance` is at most 2 m. */
  samples: { at: Point; cost: number; clearance: number }[];
}

const readPoint = (reply: Reply) => (reply.flag() ? reply.point() : null);
const writeEnds = (out: Request, ends: readonly End[]) => out.list(ends, (end) => writeEnd(out, end));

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
    return new Uint8Array(this.#handle.call('to_bytes').bytes());
  }

  /** Counts the live changes, so that whatever is drawn from the world can tell when it is out of date. */
  get revision(): number {
    return this.#revision;
  }

  /** Prepares an agent's height, step and slope (or flight) now, so that no later query has to. */
  prepare(options: RouteOptions = {}): void {
    this.#handle.call('prepare', (out) => writeOptions(out, options));
  }

  route(from: End, to: End, options: RouteOptions = {}): Route {
    return readRoute(
      this.#handle.call('route', (out) => writeOptions(writeEnd(writeEnd(out, from), to), options)),
    );
  }

  /** The cheapest route to any of the goals. */
  routeToNearest(from: End, goals: readonly End[], options: RouteOptions = {}): Route {
    const write = (out: Request) => writeOptions(writeEnds(writeEnd(out, from), goals), options);
    return readRoute(this.#handle.call('route_to_nearest', write));
  }

  /** The cost from everywhere to the nearest goal, sampled every `spacing` metres, above 0. With no goals it gives clearance alone. */
  field(goals: readonly End[], spacing: number, options: RouteOptions = {}): Field {
    const reply = this.#handle.call('field', (out) =>
      writeOptions(writeEnds(out, goals).number(spacing), options),
    );
    return {
      spacing: reply.number(),
      samples: reply.list(() => ({ at: reply.point(), cost: reply.number(), clearance: reply.number() })),
    };
  }

  /** The nearest place where the agent can stand, within `options.snap`. */
  snap(near: End, options: RouteOptions = {}): Point | null {
    return readPoint(this.#handle.call('snap', (out) => writeOptions(writeEnd(out, near), options)));
  }

  /** A point that the agent can reach from `from`. The same seed, a whole number from 0, gives the same point. */
  randomPoint(from: End, seed: number, options: RouteOptions = {}): Point | null {
    return readPoint(
      this.#handle.call('random_point', (out) => writeOptions(writeEnd(out, from).seed(seed), options)),
    );
  }

  /** Whether the agent can go in a straight line, as seen from above, from one point to the other. */
  isClear(from: PointLike, to: PointLike, options: RouteOptions = {}): boolean {
    return this.#handle.call('is_clear', (out) => writeOptions(out.point(from).point(to), options)).flag();
  }

  /** Whether a route can still be followed in the world as it is now. */
  isValid(route: Route, options: RouteOptions = {}): boolean {
    const write = (out: Request) => {
      out.choice(statuses, route.status, "a route's status").points(route.points);
      out.list(route.links, (ride) =>
        out.text(ride.name).choice(linkKinds, ride.kind, "a link's kind").number(ride.index),
      );
      writeOptions(out, options);
    };
    return this.#handle.call('is_valid', write).flag();
  }

  info(agent: Agent = {}): WorldInfo {
    const reply = this.#handle.call('info', (out) => writeAgent(out, agent));
    return {
      min: reply.point(),
      max: reply.point(),
      triangles: reply.number(),
      floorArea: reply.number(),
      floors: readFloors(reply),
    };
  }

  surface(agent: Agent = {}): Surface {
    const reply = this.#handle.call('surface', (out) => writeAgent(out, agent));
    return { triangles: reply.positions(), walls: reply.positions() };
  }

  /** A copy of the model as it was baked, with plans as triangles and without live changes. */
  model(): Model {
    return readModel(this.#handle.call('model'));
  }

  /** Returns the id that `move` and `remove` take. */
  add({ shape = 'box', at, size, yaw, name = '' }: Obstacle): number {
    return this.#change('add', (out) =>
      out.choice(shapes, shape, 'shape').point(at).point(size).option(yaw).text(name),
    ).number();
  }

  /** Puts the centre of an obstacle's base at `at`. */
  move(id: number, at: PointLike): void {
    this.#change('move', (out) => out.number(id).point(at));
  }

  remove(id: number): void {
    this.#change('remove', (out) => out.number(id));
  }

  /** Closes or opens every zone and link of this name. */
  setClosed(name: string, closed: boolean): void {
    this.#change('set_closed', (out) => out.text(name).flag(closed));
  }

  /** Fills or empties a cell of `Model.voxels`. */
  setCell(cell: CellLike, solid: boolean): void {
    this.#change('set_cell', (out) => writeCell(out, cell).flag(solid));
  }

  /** Frees the world. Any later use throws, except a second `dispose()`. */
  dispose(): void {
    this.#handle.dispose();
  }

  #change(call: string, write: (out: Request) => void): Reply {
    const reply = this.#handle.call(call, write);
    this.#revision++;
    return reply;
  }
}
