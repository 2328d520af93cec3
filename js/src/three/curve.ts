import { Curve, Vector3 } from 'three';
import { type PointLike, toPoint } from '../base.js';
import type { Ride } from '../route.js';
import { type HelperOptions, upVector } from './helper.js';

/** A `Route`, or any line of points. */
export interface RouteShape {
  points: readonly PointLike[];
  links?: readonly Ride[];
  /** In metres. Beside the points, it tells the helpers the scene's unit. */
  length?: number;
}

const isLeap = ({ kind }: Ride) => kind === 'drop' || kind === 'climb' || kind === 'jump';

/** How far the feet are over the straight line of a leap. It is the arc that src/geometry/leap_arc.hpp keeps clear. */
function overChord(run: number, rise: number, share: number): number {
  const pastEdge = Math.max(rise < 0 ? 2 * share - 1 : 1 - 2 * share, 0);
  return Math.max(rise, 0) + 0.4 * run * share * (1 - share) - Math.abs(rise) * pastEdge ** 2 - rise * share;
}

/** A route as a curve that stays on its line, but for an arc at each leap. Equal steps of the parameter are equal distances. */
export class RouteCurve extends Curve<Vector3> {
  readonly points: readonly Vector3[];
  /** Scene units in a metre. */
  readonly metre: number;
  readonly #up: Vector3;
  readonly #links: readonly Ride[];
  readonly #distances: number[] = [];

  constructor({ points, links = [], length = 0 }: RouteShape, { up }: HelperOptions = {}) {
    super();
    this.#up = upVector(up);
    this.points = points.map((point) => new Vector3(...toPoint(point)));
    this.#links = links;
    let total = 0;
    let walked = 0;
    this.points.forEach((point, i) => {
      const step = i === 0 ? 0 : point.distanceTo(this.points[i - 1]!);
      if (!links.some((ride) => ride.index === i - 1)) walked += step;
      total += step;
      this.#distances.push(total);
    });
    this.metre = length > 0 && walked > 0 ? walked / length : 1;
  }

  /** In scene units, rides included. */
  override getLength(): number {
    return this.#distances.at(-1) ?? 0;
  }

  override getUtoTmapping(u: number, distance?: number | null): number {
    return distance ? distance / this.getLength() : u;
  }

  override getPoint(t: number, target = new Vector3()): Vector3 {
    return this.pointAtDistance(t * this.getLength(), target);
  }

  /** Distances beyond the ends give the ends. */
  pointAtDistance(distance: number, target = new Vector3()): Vector3 {
    if (this.points.length === 0) return target.set(0, 0, 0);
    if (distance >= this.getLength()) return target.copy(this.points.at(-1)!);
    if (distance <= 0) return target.copy(this.points[0]!);
    const i = this.#segmentAt(distance);
    const share = (distance - this.#distances[i]!) / (this.#distances[i + 1]! - this.#distances[i]!);
    const [from, to] = [this.points[i]!, this.points[i + 1]!];
    if (!this.#links.some((ride) => ride.index === i && isLeap(ride)))
      return target.lerpVectors(from, to, share);
    const rise = target.subVectors(to, from).dot(this.#up);
    const run = target.projectOnPlane(this.#up).length();
    return target.lerpVectors(from, to, share).addScaledVector(this.#up, overChord(run, rise, share));
  }

  /** The link that is being ridden at this distance, if any. */
  rideAtDistance(distance: number): Ride | undefined {
    return this.#links.find(
      ({ index }) => distance > this.#distances[index]! && distance < this.#distances[index + 1]!,
    );
  }

  #segmentAt(distance: number): number {
    let [low, high] = [0, this.points.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.#distances[middle]! <= distance) low = middle;
      else high = middle;
    }
    return low;
  }
}
