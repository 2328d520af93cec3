// The shapes that a route is drawn as. Each takes points relative to the first, which keeps far coordinates exact.
import { BufferGeometry, Float32BufferAttribute, Quaternion, Vector3 } from 'three';

interface Station {
  at: Vector3;
  forward: Vector3;
  /** Level, and square to `forward`. */
  side: Vector3;
  distance: number;
}

/** The stretches of a line that are at least as high as `low`, and lower than `high`. */
export function partsBetween(
  points: readonly Vector3[],
  up: Vector3,
  low: number,
  high: number,
): Vector3[][] {
  const parts: Vector3[][] = [];
  let isOpen = false;
  for (let i = 1; i < points.length; i++) {
    const [from, to] = [points[i - 1]!, points[i]!];
    const [a, b] = [from.dot(up), to.dot(up)];
    const at = (point: Vector3, height: number) => {
      const kept = Math.min(Math.max(height, low), high);
      return kept === height ? point : from.clone().lerp(to, (kept - a) / (b - a));
    };
    const isOutside = Math.max(a, b) < low || Math.min(a, b) >= high;
    if (!isOutside && !isOpen) parts.push([at(from, a)]);
    if (!isOutside) parts.at(-1)!.push(at(to, b));
    isOpen = b >= low && b < high;
  }
  return parts;
}

/** Both ends of each segment, so that a corner has one station facing each way and nothing cuts it. */
function stations(points: readonly Vector3[], up: Vector3): Station[] {
  const result: Station[] = [];
  let side = new Vector3(1, 0, 0);
  let distance = 0;
  for (let i = 1; i < points.length; i++) {
    const [from, to] = [points[i - 1]!, points[i]!];
    if (from.equals(to)) continue;
    const forward = to.clone().sub(from).normalize();
    const across = forward.clone().cross(up);
    if (across.length() > 1e-3) side = across.normalize();
    result.push({ at: from, forward, side, distance });
    distance += from.distanceTo(to);
    result.push({ at: to, forward, side, distance });
  }
  return result;
}

/** Joins each row of `width` vertices to the next. */
function skin(positions: number[], width: number): BufferGeometry {
  const indices: number[] = [];
  for (let i = 0; i + width < positions.length / 3; i++) {
    if ((i + 1) % width !== 0) indices.push(i, i + 1, i + width, i + 1, i + width + 1, i + width);
  }
  return new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setIndex(indices);
}

/** Its texture runs across in u, and repeats along v once in each `period`. */
export function ribbonGeometry(
  points: readonly Vector3[],
  up: Vector3,
  width: number,
  period: number,
): BufferGeometry {
  const positions: number[] = [];
  const uvs: number[] = [];
  for (const { at, side, distance } of stations(points, up)) {
    for (const u of [0, 1]) {
      positions.push(...at.clone().addScaledVector(side, (u - 0.5) * width));
      uvs.push(u, distance / period);
    }
  }
  return skin(positions, 2).setAttribute('uv', new Float32BufferAttribute(uvs, 2));
}

export function tubeGeometry(points: readonly Vector3[], up: Vector3, radius: number): BufferGeometry {
  const sides = 10;
  const positions: number[] = [];
  const normals: number[] = [];
  const all = stations(points, up);
  if (all.length === 0) return skin(positions, 1);
  const spoke = all[0]!.side.clone();
  const heading = all[0]!.forward.clone();
  const addRing = ({ at, forward }: Station, size: number) => {
    // Carrying the spoke round each bend keeps the tube from twisting.
    spoke.applyQuaternion(new Quaternion().setFromUnitVectors(heading, forward));
    heading.copy(forward);
    for (let k = 0; k <= sides; k++) {
      const normal = spoke.clone().applyAxisAngle(forward, (2 * Math.PI * k) / sides);
      normals.push(...normal);
      positions.push(...at.clone().addScaledVector(normal, size));
    }
  };
  addRing(all[0]!, 0);
  for (const station of all) addRing(station, radius);
  addRing(all.at(-1)!, 0);
  return skin(positions, sides + 1).setAttribute('normal', new Float32BufferAttribute(normals, 3));
}
