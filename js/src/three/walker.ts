import { type Object3D, Quaternion, Vector3 } from 'three';
import type { Ride } from '../route.js';
import { RouteCurve, type RouteShape } from './curve.js';
import { facing } from './facing.js';
import { type HelperOptions, upVector } from './helper.js';

export interface WalkerOptions extends HelperOptions {
  /** Metres a second; below 0 it walks back. Default 1.4. */
  speed?: number;
  /** Start again at the goal. Default false. */
  loop?: boolean;
}

/** The metres over which it turns to a new route. */
const turnToRoute = 0.7;

const ahead = new Vector3();
const rotation = new Quaternion();

/** Moves an object along a route at constant speed, upright, with its +Z (a camera's -Z) facing forward. */
export class Walker {
  speed: number;
  loop: boolean;
  /** Along the route, in scene units. Set it to jump; it takes effect at the next `update`. */
  distance = 0;
  #curve: RouteCurve;
  readonly #up: Vector3;
  readonly #axis: HelperOptions;
  /** The rotation that it had when its route was changed. */
  #before?: Quaternion;
  /** A route that is only a point or a lift has none. */
  #hasHeading = false;

  /** The route's points are taken as positions in the space of the object's parent. */
  constructor(
    readonly object: Object3D,
    route: RouteShape,
    { speed = 1.4, loop = false, up }: WalkerOptions = {},
  ) {
    this.speed = speed;
    this.loop = loop;
    this.#up = upVector(up);
    this.#axis = { up };
    this.#curve = this.#curveOf(route);
    this.update(0);
  }

  #curveOf(route: RouteShape): RouteCurve {
    const curve = new RouteCurve(route, this.#axis);
    this.#hasHeading = curve.points.some(
      (point) =>
        ahead.subVectors(point, curve.points[0]!).projectOnPlane(this.#up).length() > 0.01 * curve.metre,
    );
    return curve;
  }

  get curve(): RouteCurve {
    return this.#curve;
  }

  get arrived(): boolean {
    return this.distance >= this.#curve.getLength();
  }

  /** The link that the walker is on, if any. */
  get ride(): Ride | undefined {
    return this.#curve.rideAtDistance(this.distance);
  }

  /** Goes to the start of another route, and turns to it over its first steps. With no points, the object stays where it is. */
  setRoute(route: RouteShape): void {
    this.#before = this.object.quaternion.clone();
    this.#curve = this.#curveOf(route);
    this.distance = 0;
    this.update(0);
  }

  update(seconds: number): void {
    const curve = this.#curve;
    if (curve.points.length === 0) return;
    const length = curve.getLength();
    const distance = Math.max(0, this.distance + seconds * this.speed * curve.metre);
    this.distance =
      this.loop && distance > length && length > 0 ? distance % length : Math.min(distance, length);
    curve.pointAtDistance(this.distance, this.object.position, ahead);
    if (!this.#hasHeading) return;
    facing(this.object, ahead, this.#up, rotation);
    const share = this.distance / (turnToRoute * curve.metre);
    if (share >= 1) this.#before = undefined;
    this.object.quaternion.slerpQuaternions(this.#before ?? rotation, rotation, this.#before ? share : 1);
  }
}
