import type { Point, RouteOptions, Surface, World } from 'voxway/three';

const tries = 12;

/** Metres. A longer walk does not fit in a view that shows the walker. */
const longestWalk = 100;

/** Two places that a route joins: far apart in the list, or else ever nearer, as in one building of several. */
export function namedRoute(
  world: World,
  keys: readonly string[],
  options: RouteOptions,
): string[] | undefined {
  const pairs = keys.slice(0, Math.min(keys.length >> 1, tries)).map((key, i) => [key, keys.at(-1 - i)!]);
  for (let apart = keys.length >> 1; apart > 0; apart >>= 1) pairs.push([keys[0]!, keys[apart]!]);
  return pairs.find(([from, to]) => {
    const { status, length } = world.route(from!, to!, options);
    return status === 'found' && length < longestWalk;
  });
}

/** The ends of a long route, indoors if there is one: a model's largest floor is often its roof or its lawn. */
export function longRoute(
  world: World,
  { triangles }: Surface,
  options: RouteOptions,
): [Point, Point] | undefined {
  let best: { score: number; ends: [Point, Point] } | undefined;
  const count = triangles.length / 9;
  for (let i = 0; i < tries && count > 0; i++) {
    const first = 9 * Math.floor(((i + 0.5) / tries) * count);
    const centre = [0, 1, 2].map(
      (axis) => (triangles[first + axis]! + triangles[first + 3 + axis]! + triangles[first + 6 + axis]!) / 3,
    );
    const from = world.randomPoint(centre, i, options);
    const to = from && world.randomPoint(from, tries + i, options);
    if (!to) continue;
    const { length, headroom } = world.route(from, to, options);
    const score = length * (headroom === null ? 1 : 5);
    if (score > (best?.score ?? 0)) best = { score, ends: [from, to] };
  }
  return best?.ends;
}
