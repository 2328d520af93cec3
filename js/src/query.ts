import type { PointLike } from './base.js';
import { Handle } from './engine.js';
import * as calls from './generated/runtime.js';
import type { End, Location, Route, RouteOptions } from './route.js';
import type { RayHit } from './runtime-world.js';

/**
 * The calls of a frame, for one agent and one set of options. `World.query` makes it. It follows the changes to its
 * world, and lives in WebAssembly memory until `dispose()`. Nothing here throws for want of room.
 */
export class Query {
  readonly #handle: Handle;

  constructor(world: Handle, options: RouteOptions) {
    this.#handle = new Handle(world.engine, 'query', calls.query(world, options), world.scale);
  }

  /** The nearest place where the agent can stand, within the option `snap`. */
  locate(near: End): Location | null {
    return calls.locate(this.#handle, near);
  }

  /** Moves the agent as far towards `to` as it can go, along walls and up steps. */
  slide(from: Location, to: PointLike): Location {
    return calls.querySlide(this.#handle, from, to);
  }

  /** The first wall on the straight way to `to`, as seen from above. */
  raycast(from: Location, to: PointLike): RayHit | null {
    return calls.queryRaycast(this.#handle, from, to);
  }

  /** It has no `why`. */
  route(from: End, to: End): Route {
    return calls.queryRoute(this.#handle, from, to);
  }

  /** Metres from the agent's centre to the nearest wall, and at most `most`. */
  distanceToWall(from: Location, most: number): number {
    return calls.distanceToWall(this.#handle, from, most);
  }

  /** Frees the query. Any later use throws, except a second `dispose()`. */
  dispose(): void {
    this.#handle.dispose(calls.disposeQuery);
  }
}
