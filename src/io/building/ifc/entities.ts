/** The few facts about an IFC model that are not solids. Lengths are in metres. */
import * as Ifc from 'web-ifc';
import { pointsOf } from './curves.js';
import { type Attribute, list, number, numbers, Step, text, value } from './step.js';

export type Vec3 = [number, number, number];

export interface Storey {
  name: string;
  /** Where it is in the model. */
  elevation: number;
  /** Its `Elevation`, which is measured from the ground floor. */
  aboveGround: number;
  entrance: boolean;
  empty: boolean;
}

/** Where the model's origin and its X axis are on the map. */
export interface MapConversion {
  origin: Vec3;
  xAxis: Vec3;
}

const PREFIXES: Record<string, number> = { KILO: 1e3, DECI: 0.1, CENTI: 0.01, MILLI: 1e-3, MICRO: 1e-6 };

// The positions of attributes.
const GLOBAL_ID = 0;
const NAME = 2;
const PLACEMENT = 5;
const REPRESENTATION = 6;
const LONG_NAME = 7;
const ELEVATION = 9;
const OVERALL_WIDTH = 9;

export class Entities extends Step {
  private readonly types = this.related(Ifc.IFCRELDEFINESBYTYPE, 4, 5);
  readonly metresPerUnit = this.lengthUnit();
  readonly storeys = this.findStoreys();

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

  /** 0 if it is not stated. */
  overallWidth(door: number): number {
    return number(this.attributes(door)[OVERALL_WIDTH]) * this.metresPerUnit;
  }

  /** Where it is placed, at the height of its storey. */
  originOf(id: number, storey = 0): Vec3 {
    const [x = 0, y = 0, z = 0] = this.matrixOf(id).slice(12).map((one) => one * this.metresPerUnit);
    return [x, y, this.storeys.get(storey)?.elevation ?? z];
  }

  mapConversion(): MapConversion | undefined {
    const [conversion] = this.api.GetModelSchema(this.model) === 'IFC2X3' ? [] : this.ofTypes(Ifc.IFCMAPCONVERSION);
    if (!conversion) return undefined;
    const [, system, east, north, height, abscissa, ordinate, scale] = this.attributes(conversion);
    // A map without a unit has the project's, unless the scale converts from that.
    const unit = number(this.attributes(system)[6]);
    const isScaled = Math.abs(number(scale) / this.metresPerUnit - 1) < 0.01;
    const metres = unit ? this.metresIn(unit) : isScaled ? 1 : this.metresPerUnit;
    const angle = Math.atan2(number(ordinate), number(abscissa));
    return {
      origin: [number(east) * metres, number(north) * metres, number(height) * metres],
      xAxis: [Math.cos(angle), Math.sin(angle), 0],
    };
  }

  /** The rings of its FootPrint representation, in the world's axes. */
  footprint(id: number): Vec3[][] {
    const matrix = this.matrixOf(id);
    const shapes = list(this.attributes(this.attributes(id)[REPRESENTATION])[2]).map((one) => this.attributes(one));
    const items = shapes.filter((shape) => text(shape[1]).toLowerCase() === 'footprint').flatMap((shape) => numbers(shape[3]));
    const sets: number[] = [Ifc.IFCGEOMETRICCURVESET, Ifc.IFCGEOMETRICSET];
    return items
      .flatMap((item) => (sets.includes(this.typeOf(item)) ? numbers(this.attributes(item)[0]) : [item]))
      .map((curve) =>
        pointsOf(this, curve).map(([x, y]) =>
          [0, 1, 2].map((i) => ((matrix[i] ?? 0) * x + (matrix[4 + i] ?? 0) * y + (matrix[12 + i] ?? 0)) * this.metresPerUnit) as Vec3))
      .filter((ring) => ring.length >= 3);
  }

  private lengthUnit(): number {
    const project = this.attributes(this.ofTypes(Ifc.IFCPROJECT)[0]);
    return this.metresIn(numbers(this.attributes(project[8])[0]).find((unit) => this.has(unit, 'LENGTHUNIT')) ?? 0);
  }

  private findStoreys(): Map<number, Storey> {
    const ids = this.ofTypes(Ifc.IFCBUILDINGSTOREY);
    const flags = this.flags(ids);
    const used = new Set(this.parents().values());
    const placed = ids.map((id) => (this.matrixOf(id)[14] ?? 0) * this.metresPerUnit);
    // Some exporters place every storey at the building's origin, and only state its elevation.
    const arePlaced = ids.length === 1 || placed.some((height) => height !== placed[0]);
    return new Map(ids.map((id, i) => {
      const stated = this.attributes(id)[ELEVATION];
      const aboveGround = number(stated) * this.metresPerUnit;
      const elevation = (placed[i] ?? 0) + (arePlaced ? 0 : aboveGround);
      return [id, {
        name: this.label(id).name || this.longName(id),
        elevation,
        aboveGround: value(stated) === undefined ? elevation : aboveGround,
        entrance: flags.get(id)?.get('EntranceLevel') ?? false,
        empty: !used.has(id),
      }];
    }));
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
