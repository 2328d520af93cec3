/** The few facts about an IFC model that are not solids. */
import * as Ifc from 'web-ifc';
import { pointsOf } from './curves.js';
import { type Attribute, list, number, numbers, Step, text, value } from './step.js';

export interface Storey {
  name: string;
  /** In the file's own unit. */
  elevation: number;
}

const PREFIXES: Record<string, number> = { KILO: 1e3, DECI: 0.1, CENTI: 0.01, MILLI: 1e-3, MICRO: 1e-6 };

// The positions of attributes.
const GLOBAL_ID = 0;
const NAME = 2;
const PLACEMENT = 5;
const REPRESENTATION = 6;
const LONG_NAME = 7;
const ELEVATION = 9;

export class Entities extends Step {
  private readonly types = this.related(Ifc.IFCRELDEFINESBYTYPE, 4, 5);

  typeName(id: number): string {
    return this.api.GetNameFromTypeCode(this.typeOf(id));
  }

  /** The `id` is its GlobalId. */
  label(id: number): { id: string; name: string } {
    const attributes = this.attributes(id);
    return { id: text(attributes[GLOBAL_ID]), name: text(attributes[NAME]) };
  }

  longName(id: number): string {
    return text(this.attributes(id)[LONG_NAME]);
  }

  /** Whether it, or its type, has this PredefinedType. */
  is(id: number, predefined: string): boolean {
    return this.has(id, predefined) || this.has(this.types.get(id) ?? 0, predefined);
  }

  /** For the relations of a type: each object at position `from`, with the one at position `to`. */
  related(type: number, from: number, to: number): Map<number, number> {
    const ids = (attribute: Attribute): number[] => (Array.isArray(attribute) ? numbers(attribute) : [number(attribute)]);
    const relations = this.ofTypes(type).map((id) => this.attributes(id));
    return new Map(relations.flatMap((one) => ids(one[from]).map((id) => [id, number(one[to])] as const)));
  }

  /** The assembly or spatial element that each object is a part of, or stands in. */
  parents(): Map<number, number> {
    return new Map([
      ...this.related(Ifc.IFCRELCONTAINEDINSPATIALSTRUCTURE, 4, 5),
      ...this.related(Ifc.IFCRELAGGREGATES, 5, 4),
    ]);
  }

  /** The true or false properties of some objects, by name. An object's own win over those of its type. */
  flags(ids: number[]): Map<number, Map<string, boolean>> {
    const sets = new Map(ids.map((id) => [id, numbers(this.attributes(this.types.get(id))[5])]));
    for (const relation of this.ofTypes(Ifc.IFCRELDEFINESBYPROPERTIES)) {
      const [objects, set] = this.attributes(relation).slice(4);
      for (const id of numbers(objects)) sets.get(id)?.push(number(set));
    }
    const flagsIn = (set: number): [string, boolean][] =>
      list(this.typeOf(set) === Ifc.IFCPROPERTYSET ? this.attributes(set)[4] : null).flatMap((property) => {
        const [name, , held] = this.attributes(property);
        return typeof value(held) === 'boolean' ? [[text(name), value(held) === true] as [string, boolean]] : [];
      });
    return new Map([...sets].map(([id, own]) => [id, new Map(own.flatMap(flagsIn))]));
  }

  metresPerUnit(): number {
    const project = this.attributes(this.ofTypes(Ifc.IFCPROJECT)[0]);
    return this.metresIn(numbers(this.attributes(project[8])[0]).find((unit) => this.has(unit, 'LENGTHUNIT')) ?? 0);
  }

  storeys(): Storey[] {
    const found = this.ofTypes(Ifc.IFCBUILDINGSTOREY).map((id) => {
      const name = this.label(id).name || this.longName(id);
      return { name, placed: this.matrixOf(id)[14] ?? 0, stated: number(this.attributes(id)[ELEVATION]) };
    });
    // Some exporters place every storey at the building's origin, and only state its elevation.
    const arePlaced = found.length === 1 || found.some(({ placed }) => placed !== found[0]?.placed);
    return found.map(({ name, placed, stated }) => ({ name, elevation: arePlaced ? placed : placed + stated }));
  }

  /** The rings of its FootPrint representation, in the world's axes and the file's own unit. */
  footprint(id: number): number[][][] {
    const matrix = this.matrixOf(id);
    const shapes = list(this.attributes(this.attributes(id)[REPRESENTATION])[2]).map((one) => this.attributes(one));
    const items = shapes.filter((shape) => text(shape[1]).toLowerCase() === 'footprint').flatMap((shape) => numbers(shape[3]));
    const sets: number[] = [Ifc.IFCGEOMETRICCURVESET, Ifc.IFCGEOMETRICSET];
    return items
      .flatMap((item) => (sets.includes(this.typeOf(item)) ? numbers(this.attributes(item)[0]) : [item]))
      .map((curve) =>
        pointsOf(this, curve).map(([x, y]) =>
          [0, 1, 2].map((i) => (matrix[i] ?? 0) * x + (matrix[4 + i] ?? 0) * y + (matrix[12 + i] ?? 0))))
      .filter((ring) => ring.length >= 3);
  }

  private matrixOf(id: number): number[] {
    const placement = number(this.attributes(id)[PLACEMENT]);
    return placement ? this.api.GetWorldTransformMatrix(this.model, placement) : [1, 0, 0, 0, 0, 1];
  }

  private metresIn(unit: number): number {
    if (this.typeOf(unit) === Ifc.IFCSIUNIT || !unit) {
      return Object.entries(PREFIXES).find(([prefix]) => this.has(unit, prefix))?.[1] ?? 1;
    }
    const [factor, base] = this.attributes(this.attributes(unit)[3]);
    return (number(factor) || 1) * this.metresIn(number(base));
  }
}
