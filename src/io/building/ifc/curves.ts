/** The straight curves of IFC, as points in plan. */
import * as Ifc from 'web-ifc';
import { list, number, numbers, type Step, value } from './step.js';

export type Vec2 = [number, number];

const inPlan = ([x = 0, y = 0]: number[]): Vec2 => [x, y];

/** An arc is taken as its three points. Any other kind of curve has none. */
export function pointsOf(step: Step, curve: number): Vec2[] {
  const [first, second] = step.attributes(curve);
  switch (step.typeOf(curve)) {
    case Ifc.IFCPOLYLINE:
      return list(first).map((point) => inPlan(numbers(step.attributes(point)[0])));
    case Ifc.IFCINDEXEDPOLYCURVE: {
      const points = list(step.attributes(first)[0]).map((point) => inPlan(numbers(point)));
      const indices = list(second).flatMap((segment) => {
        const held = value(segment);
        return Array.isArray(held) ? numbers(held) : [];
      });
      return second ? indices.flatMap((index) => points.slice(index - 1, index)) : points;
    }
    case Ifc.IFCCOMPOSITECURVE:
      return list(first).flatMap((segment) => {
        const [, sameSense, parent] = step.attributes(segment);
        const points = step.typeOf(number(parent)) === Ifc.IFCCOMPOSITECURVE ? [] : pointsOf(step, number(parent));
        return value(sameSense) === false ? points.reverse() : points;
      });
    default:
      return [];
  }
}
