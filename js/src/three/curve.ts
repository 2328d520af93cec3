import { Curve, Vector3 } from 'three';
import { type PointLike, toPoint } from '../base.js';
import { Follower } from '../follower.js';
import type { Ride } from '../route.js';
import { type HelperOptions, upVector } from './helper.js';

/** A `Route`, or any line of points. */
export interface RouteShape {
  points: readonly PointLike[];
  links?: readonly Ride[];
  /** In metres. Beside the points, it tells the helpers the scene's unit. */
  length?: number;
}

/** The metres of travel over which a corner is turned. */
const turn = 0.7;

/** A route as a curve that stays on its line, but for an arc at each leap. Equal steps of the parameter are equal distances. */
export class RouteCurve extends Curve<Vector3> {
  readonly points: readonly Vector3[];
  /** Scene units in a metre. */
  readonly metre: number;
  readonly #up: Vector3;
  readonly #links: readonly Ride[];
  #follower?: Follower;

  constructor({ points, links = [], length = 0 }: RouteShape, { up }: HelperOptions = {}) {
    super();
    this.#up = upVector(up);
    this.points = points.map((point) => new Vector3(...toPoint(point)));
    this.#links = links;
    let walked = 0;
    this.points.forEach((point, i) => {
      const step = i === 0 ? 0 : point.distanceTo(this.points[i - 1]!);
      if (!links.some((ride) => ride.index === i - 1)) walked += step;
    });
    this.metre = length > 0 && walked > 0 ? walked / length : 1;
  }

  /** In scene units, rides included. */
  override getLength(): number {
    return this.points.length === 0 ? 0 : this.#following().length;
  }

  override getUtoTmapping(u: number, distance?: number | null): number {
    return distance ? distance / this.getLength() : u;
  }

  override getPoint(t: number, target = new Vector3()): Vector3 {
    return this.pointAtDistance(t * this.getLength(), target);
  }

  /** Distances beyond the ends give the ends. `heading` gets the level direction there, which turns smoothly. */
  pointAtDistance(distance: number, target = new Vector3(), heading?: Vector3): Vector3 {
    if (this.points.length === 0) return target.set(0, 0, 0);
    const pose = this.#following().at(distance);
    heading?.fromArray(pose.heading);
    return distance >= this.getLength() ? target.copy(this.points.at(-1)!) : target.fromArray(pose.position);
  }

  /** The link that is being ridden at this distance, if any. */
  rideAtDistance(distance: number): Ride | undefined {
    if (this.#links.length === 0 || distance <= 0 || distance >= this.getLength()) return undefined;
    const { index } = this.#following().at(distance);
    return this.#links.find((ride) => ride.index === index);
  }

  #following(): Follower {
    return (this.#follower ??= new Follower(
      { points: this.points, links: this.#links.map((ride) => ({ ...ride, name: '' })) },
      { up: this.#up.z === 0 ? 'y' : 'z', turn },
      this.metre,
    ));
  }
}
