// Routes between places, and their parts on each storey.
import { type Route, World } from 'voxway/runtime';
import { download } from '../dom/dom.js';
import { language } from './phrases.js';
import { type Dot, endOf, heightOf, inPlan, type Place, type Site } from './site.js';

/** The part of a route that is on one storey. */
export interface Leg {
  storey: number;
  /** The index in the route of its first point. */
  first: number;
  dots: Dot[];
  /** Whether the route only passes the storey, on a staircase. */
  isPassed: boolean;
}

/** Metres that a floor may lie under the elevation of its storey. */
const storeyTolerance = 0.5;

const loaded = new Map<string, Promise<Router>>();

/** Finds ways for one agent. */
export class Router {
  #lengths = new Map<Place, number>();
  #start: Place | undefined;

  private constructor(private readonly world: World) {}

  /** Each is downloaded when it is first wanted. A download that failed is tried again. */
  static for(stepFree: boolean): Promise<Router> {
    const path = stepFree ? 'step-free.vxw' : 'walking.vxw';
    const open = async () => new Router(await World.fromBytes(await (await download(path)).arrayBuffer()));
    const router = loaded.get(path) ?? open();
    loaded.set(path, router);
    router.catch(() => loaded.delete(path));
    return router;
  }

  route(from: Place, to: Place): Route {
    const options = { directions: true, smooth: true, margin: 0.15, language: language() };
    return this.world.route(endOf(from), endOf(to), options);
  }

  /** Metres of walking, with each ride as the walk that it is worth. Infinite if there is no route. */
  length(from: Place, to: Place): number {
    if (from !== this.#start) [this.#start, this.#lengths] = [from, new Map<Place, number>()];
    if (!this.#lengths.has(to)) {
      const { status, cost } = this.world.route(endOf(from), endOf(to));
      this.#lengths.set(to, status === 'found' ? cost : Infinity);
    }
    return this.#lengths.get(to)!;
  }
}

export function legsOf(site: Site, { points, directions, links }: Route): Leg[] {
  const heights = points.map((point) => heightOf(site, point));
  const storeyAt = (height: number) =>
    Math.max(
      0,
      site.storeys.findLastIndex(({ elevation }) => elevation <= height + storeyTolerance),
    );
  const storeys = heights.map(storeyAt);
  // A staircase changes storey half way up, as its plan does.
  directions.forEach(({ kind, index }, i) => {
    const end = directions[i + 1]?.index ?? index;
    if (kind !== 'stairs' || storeys[index] === storeys[end]) return;
    const highest = Math.max(storeys[index]!, storeys[end]!);
    for (let k = index + 1; k < end; k++) {
      const [own, next] = [site.storeys[storeys[k]!]!, site.storeys[storeys[k]! + 1]];
      if (next && storeys[k]! < highest && 2 * heights[k]! > own.elevation + next.elevation) storeys[k]!++;
    }
  });
  const legs: Leg[] = [];
  points.forEach((point, i) => {
    const last = legs.at(-1);
    const dot = inPlan(site, point);
    const isRide = links.some(({ index }) => index === i - 1);
    if (last && (last.storey === storeys[i] || !isRide)) last.dots.push(dot);
    if (last?.storey !== storeys[i])
      legs.push({ storey: storeys[i]!, first: i, dots: [dot], isPassed: false });
  });
  legs.slice(1, -1).forEach((leg, i) => {
    leg.isPassed = !directions.some(({ index }) => index >= leg.first && index < legs[i + 2]!.first);
  });
  return legs;
}
