/** What web-ifc misreads, said again in terms that it reads rightly. */
import * as Ifc from 'web-ifc';
import { pointsOf, type Vec2 } from './curves.js';
import { type Attribute, list, number, numbers, spell, type Step, text, value } from './step.js';

const reals = (values: number[]): string => `(${values.map((one) => one.toExponential(15).toUpperCase()).join(',')})`;

export class Rewriter {
  readonly replacements = new Map<number, string>();
  private nextId: number;

  constructor(private readonly step: Step) {
    this.nextId = step.api.GetMaxExpressID(step.model) + 1;
    for (const id of step.ofTypes(Ifc.IFCTRIANGULATEDFACESET, Ifc.IFCPOLYGONALFACESET)) this.applyPnIndex(id);
    for (const id of step.ofTypes(Ifc.IFCPRODUCTDEFINITIONSHAPE)) this.dropClearance(id);
    for (const id of step.ofTypes(Ifc.IFCGRIDPLACEMENT)) this.placeOnGrid(id);
  }

  /** A face set with a PnIndex reaches its points through that list. */
  private applyPnIndex(id: number): void {
    const [coordinates, ...rest] = this.step.attributes(id);
    const triangulated = this.step.typeOf(id) !== Ifc.IFCPOLYGONALFACESET;
    const order = list(rest[triangulated ? 3 : 2]);
    // Before its second addendum, IFC4 had lists of normals' indices here.
    if (order.length === 0 || Array.isArray(order[0])) return;
    const points = list(this.step.attributes(coordinates)[0]);
    const ordered = order.map((index) => points[number(index) - 1]);
    if (ordered.includes(undefined)) throw new Error(`#${id} uses a point that does not exist`);
    const start = triangulated ? `IFCTRIANGULATEDFACESET(#${this.nextId},$,` : `IFCPOLYGONALFACESET(#${this.nextId},`;
    const kept = (triangulated ? rest.slice(1, 3) : rest.slice(0, 2)).map(spell).join(',');
    this.replacements.set(id, `${start}${kept},$);\n#${this.nextId++}=IFCCARTESIANPOINTLIST3D(${spell(ordered)})`);
  }

  /** A clearance is the room that something needs around it. */
  private dropClearance(id: number): void {
    const all = list(this.step.attributes(id)[2]);
    const kept = all.filter((shape) => text(this.step.attributes(shape)[1]).toLowerCase() !== 'clearance');
    if (kept.length < all.length) this.replacements.set(id, `IFCPRODUCTDEFINITIONSHAPE($,$,${spell(kept)})`);
  }

  private placeOnGrid(id: number): void {
    const { step } = this;
    const [location, reference] = step.attributes(id).slice(-2);
    const { at, along, axis } = this.intersection(location);
    let towards = along;
    if (step.typeOf(number(reference)) === Ifc.IFCDIRECTION) {
      towards = numbers(step.attributes(reference)[0]).slice(0, 2) as Vec2;
    } else if (reference) {
      const other = this.intersection(reference).at;
      towards = [other[0] - at[0], other[1] - at[1]];
    }
    const grid = step.ofTypes(Ifc.IFCGRID).map((one) => step.attributes(one))
      .find((one) => one.slice(7, 10).flatMap(numbers).includes(axis));
    const [frame, point, up, ahead] = [0, 1, 2, 3].map(() => `#${this.nextId++}`);
    this.replacements.set(id, [
      `IFCLOCALPLACEMENT(${spell(grid?.[5])},${frame})`,
      `${frame}=IFCAXIS2PLACEMENT3D(${point},${up},${ahead})`,
      `${point}=IFCCARTESIANPOINT(${reals(at)})`,
      `${up}=IFCDIRECTION((0.,0.,1.))`,
      `${ahead}=IFCDIRECTION(${reals([...towards, 0])})`,
    ].join(';\n'));
  }

  /** Where two axes cross, each moved to its left by its offset; and the first axis with its direction. */
  private intersection(reference: Attribute): { at: [number, number, number]; along: Vec2; axis: number } {
    const [axes, distances] = this.step.attributes(reference);
    const offsets = numbers(distances);
    const [first, second] = list(axes).map((axis, i) => {
      const [, curve, sameSense] = this.step.attributes(axis);
      const points = pointsOf(this.step, number(curve));
      const [from, to] = value(sameSense) === false ? [points.at(-1), points[0]] : [points[0], points.at(-1)];
      if (!from || !to) throw new Error(`the grid axis ${spell(axis)} is not straight`);
      const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
      const [x, y] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
      return { x, y, offset: x * from[1] - y * from[0] + (offsets[i] ?? 0) };
    });
    const sine = first && second ? first.x * second.y - first.y * second.x : 0;
    if (!first || !second || !(Math.abs(sine) > 1e-9)) throw new Error(`the axes of ${spell(reference)} do not cross`);
    const x = (first.offset * second.x - second.offset * first.x) / sine;
    const y = (first.offset * second.y - second.offset * first.y) / sine;
    return { at: [x, y, offsets[2] ?? 0], along: [first.x, first.y], axis: number(list(axes)[0]) };
  }
}
