import type { Point, RouteOptions, Surface, World } from 'voxway/three';

const tries = 12;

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
