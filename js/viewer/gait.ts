import { MathUtils, Vector3 } from 'three';
import type { Point, Walker } from 'voxway/three';
import type { Pose } from './figures.js';

const [behind, ahead] = [new Vector3(), new Vector3()];

/** A long body faces along its own headings, and not the way that it goes. */
export function turnAlong({ curve: { points }, distance, object }: Walker, headings: readonly Point[]): void {
  let [i, left] = [0, distance];
  const length = () => points[i]!.distanceTo(points[i + 1] ?? points[i]!);
  for (; i + 2 < points.length && left > length(); i++) left -= length();
  behind
    .fromArray(headings[i]!)
    .lerp(ahead.fromArray(headings[i + 1] ?? headings[i]!), Math.min(left / length() || 0, 1));
  object.rotation.set(0, Math.atan2(behind.x, behind.z), 0);
}

/** How a person's limbs are at this point of a walk. They come to rest at each end, and stay so on a lift or escalator. */
export function gaitOf(walker: Walker): Pose {
  const { curve, distance } = walker;
  const kind = walker.ride?.kind;
  const rise =
    curve.pointAtDistance(distance + 0.3, ahead).y - curve.pointAtDistance(distance - 0.3, behind).y;
  const fromEnd = Math.min(distance, curve.getLength() - distance);
  return {
    distance,
    stride: kind === 'lift' || kind === 'escalator' ? 0 : MathUtils.clamp(fromEnd / 0.3, 0, 1),
    climb: Math.min(1, Math.abs(rise) / 0.3),
  };
}
