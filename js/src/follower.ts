// The core's follower. Its module is small and part of the script, so that it serves at once and with no world.
import type { Point, PointLike } from './base.js';
import { Engine, Handle } from './engine.js';
import { followBytes } from './follow-bytes.js';
import * as calls from './generated/follow.js';
import { fromBase64 } from './load.js';
import type { Up } from './model.js';
import type { UnitVector } from './primitives.js';
import type { Ride } from './route.js';
import { Request } from './wire.js';

export interface FollowedRoute {
  points: readonly PointLike[];
  links: readonly Ride[];
}

export interface FollowerOptions {
  up: Up;
  turn: number;
}

export interface Pose {
  position: Point;
  heading: UnitVector;
  index: number;
}

let engine: Engine | undefined;

/** It is freed when it is collected. */
export class Follower {
  readonly length: number;
  readonly #handle: Handle;

  /** `metre` is in the unit of positions, as distances are. */
  constructor(route: FollowedRoute, options: FollowerOptions, metre: number) {
    engine ??= Engine.startNow(fromBase64(followBytes));
    const address = engine.run(calls.follower(new Request(1 / metre), route, options));
    this.#handle = new Handle(engine, 'follower', address, 1 / metre).heldBy(this, calls.disposeFollower);
    this.length = calls.routeLength(this.#handle);
  }

  at(distance: number): Pose {
    return calls.poseAt(this.#handle, distance);
  }
}
