/** The few facts about an IFC model that are not geometry. They are spelt alike in IFC 2x3 and IFC4. */
import * as Ifc from 'web-ifc';

interface Value<T> {
  value: T;
}
type Reference = Value<number>;

/** The attributes that are read, of whichever entity has them. */
interface Entity {
  Name?: Value<string> | null;
  LongName?: Value<string> | null;
  Elevation?: Value<number> | null;
  ObjectPlacement?: Reference | null;
  RelatingObject?: Reference | null;
  RelatedObjects?: Reference[] | null;
  RelatingStructure?: Reference | null;
  RelatedElements?: Reference[] | null;
  UnitsInContext?: Reference | null;
  Units?: Reference[] | null;
  UnitType?: Value<string> | null;
  Prefix?: Value<string> | null;
  ConversionFactor?: Reference | null;
  ValueComponent?: Value<number> | null;
  UnitComponent?: Reference | null;
}

export interface Storey {
  name: string;
  /** In the file's own unit. */
  elevation: number;
}

const PREFIXES: Record<string, number> = { KILO: 1e3, DECI: 0.1, CENTI: 0.01, MILLI: 1e-3, MICRO: 1e-6 };

export class Entities {
  constructor(
    private readonly api: Ifc.IfcAPI,
    private readonly model: number,
  ) {}

  /** With their subtypes. */
  ofTypes(...types: number[]): number[] {
    return types.flatMap((type) => [...this.api.GetLineIDsWithType(this.model, type, true)]);
  }

  typeName(id: number): string {
    return this.api.GetNameFromTypeCode(this.api.GetLineType(this.model, id) as number);
  }

  text(id: number, attribute: 'Name' | 'LongName'): string {
    return (this.get(id)[attribute]?.value ?? '').trim();
  }

  /** The assembly or spatial element that each object is a part of, or stands in. */
  parents(): Map<number, number> {
    const parents = new Map<number, number>();
    for (const id of this.ofTypes(Ifc.IFCRELCONTAINEDINSPATIALSTRUCTURE, Ifc.IFCRELAGGREGATES)) {
      const relation = this.get(id);
      const parent = relation.RelatingObject ?? relation.RelatingStructure;
      if (!parent) continue;
      for (const child of relation.RelatedObjects ?? relation.RelatedElements ?? []) {
        parents.set(child.value, parent.value);
      }
    }
    return parents;
  }

  metresPerUnit(): number {
    const project = this.get(this.ofTypes(Ifc.IFCPROJECT)[0]);
    const units = (this.get(project.UnitsInContext?.value).Units ?? []).map((unit) => this.get(unit.value));
    return this.metresIn(units.find((unit) => unit.UnitType?.value === 'LENGTHUNIT') ?? {});
  }

  storeys(): Storey[] {
    const found = this.ofTypes(Ifc.IFCBUILDINGSTOREY).map((id) => {
      const { ObjectPlacement: placement, Elevation: stated } = this.get(id);
      const placed = placement ? this.api.GetWorldTransformMatrix(this.model, placement.value)[14] : 0;
      const name = this.text(id, 'Name') || this.text(id, 'LongName');
      return { name, placed: placed ?? 0, stated: stated?.value ?? 0 };
    });
    // Some exporters place every storey at the building's origin, and only state its elevation.
    const arePlaced = found.length === 1 || found.some(({ placed }) => placed !== found[0]?.placed);
    return found.map(({ name, placed, stated }) => ({ name, elevation: arePlaced ? placed : placed + stated }));
  }

  private get(id: number | undefined): Entity {
    return (id ? (this.api.GetLine(this.model, id) as Entity | undefined) : undefined) ?? {};
  }

  private metresIn(unit: Entity): number {
    if (!unit.ConversionFactor) return PREFIXES[unit.Prefix?.value ?? ''] ?? 1;
    const factor = this.get(unit.ConversionFactor.value);
    return (factor.ValueComponent?.value ?? 1) * this.metresIn(this.get(factor.UnitComponent?.value));
  }
}
