/**
 * Converts IFC text to a GLB, for the command and for the viewer.
 * Scene 0 holds the obstacles. Scenes 1 to 4 hold the spaces, the doors, the doors' openings and the lifts, each named
 * by its index in that list of `extras`. All are Z-up, in metres.
 */
import { Buffer } from 'buffer';
import * as Ifc from 'web-ifc';
import { Entities, type MapConversion, type Storey, type Vec3 } from './entities.js';
import { Glb, type GlbNode } from './glb.js';
import { Rewriter } from './rewrite.js';
import { escapeRawText, replaceEntities, Step, unsetStars } from './step.js';

/** These are nothing to bump into. */
const PASSABLE = [Ifc.IFCFEATUREELEMENTSUBTRACTION, Ifc.IFCVIRTUALELEMENT];
/** Without one of these, a route may pass through a wall or find no floor. */
const STRUCTURAL = [Ifc.IFCWALL, Ifc.IFCCURTAINWALL, Ifc.IFCWINDOW, Ifc.IFCCOLUMN, Ifc.IFCRAILING, Ifc.IFCSLAB]
  .concat(Ifc.IFCSTAIR, Ifc.IFCSTAIRFLIGHT, Ifc.IFCRAMP, Ifc.IFCRAMPFLIGHT);
/** web-ifc turns models to Y-up. This turns them back. */
const TO_Z_UP = [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1];

interface Label {
  id: string;
  name: string;
}

/** The GLB's `extras`. Lengths are in metres. */
export interface Facts {
  /** Of the first building, or else of the project. */
  name: string;
  spaces: (Label & { longName: string; footprint: Vec3[][]; origin: Vec3; outdoors: boolean })[];
  doors: (Label & { overallWidth: number; outer?: boolean; fireExit?: boolean })[];
  lifts: Label[];
  storeys: Storey[];
  metresPerUnit: number;
  mapConversion?: MapConversion;
  warnings: string[];
}

class Converter {
  private readonly glb = new Glb();
  private readonly entities: Entities;
  private readonly doors = new Set<number>();
  private readonly shaped = new Set<number>();

  constructor(
    private readonly api: Ifc.IfcAPI,
    private readonly model: number,
  ) {
    this.entities = new Entities(api, model);
  }

  convert(): Uint8Array[] {
    const { entities, glb } = this;
    // A gross floor area is a figure for a whole storey.
    const spaces = entities.ofTypes(Ifc.IFCSPACE).filter((id) => !entities.is(id, 'GFA'));
    // A trapdoor is part of the floor.
    const doors = entities.ofTypes(Ifc.IFCDOOR).filter((id) => !entities.is(id, 'TRAPDOOR'));
    for (const id of doors) this.doors.add(id);
    const lifts = entities.ofTypes(Ifc.IFCTRANSPORTELEMENT).filter((id) => entities.is(id, 'ELEVATOR'));
    const voids = entities.ofTypes(Ifc.IFCBUILDINGELEMENTPROXY).filter((id) => entities.is(id, 'PROVISIONFORVOID'));
    const parents = entities.parents();
    const openings = entities.related(Ifc.IFCRELFILLSELEMENT, 5, 4);
    const passable = new Set([...entities.ofTypes(...PASSABLE), ...doors, ...lifts, ...voids]);
    const scenes = [
      this.obstacles(parents, passable),
      this.numbered(spaces),
      this.numbered(doors, parents),
      this.numbered(doors.map((id) => openings.get(id) ?? 0)),
      this.numbered(lifts, parents),
    ].map((children) => [glb.addNode({ matrix: TO_Z_UP, children })]);

    const flags = entities.flags(doors);
    return glb.encode(scenes, {
      name: this.buildingName(),
      spaces: spaces.map((id) => ({
        ...entities.label(id),
        longName: entities.longName(id),
        footprint: entities.footprint(id),
        origin: entities.originOf(id, parents.get(id)),
        outdoors: entities.is(id, 'EXTERNAL'),
      })),
      doors: doors.map((id) => {
        const own = flags.get(id);
        const fireExit = own?.get('FireExit') ?? own?.get('IsFireExit');
        return { ...entities.label(id), overallWidth: entities.overallWidth(id), outer: own?.get('IsExternal'), fireExit };
      }),
      lifts: lifts.map((id) => entities.label(id)),
      storeys: [...entities.storeys.values()],
      metresPerUnit: entities.metresPerUnit,
      mapConversion: entities.mapConversion(),
      warnings: this.shapelessElements(parents),
    } satisfies Facts);
  }

  private buildingName(): string {
    const { entities } = this;
    const names = [Ifc.IFCBUILDING, Ifc.IFCPROJECT]
      .flatMap((type) => entities.ofTypes(type).slice(0, 1))
      .map((id) => entities.label(id).name);
    // Exporters leave their template's words where the author gave no name.
    return names.find((name) => /\p{L}/u.test(name) && !/^(default|project (name|number))/i.test(name)) ?? '';
  }

  private shapelessElements(parents: Map<number, number>): string[] {
    const wholes = new Set(parents.values());
    const counts = new Map<string, number>();
    for (const id of this.entities.ofTypes(...STRUCTURAL)) {
      const kind = this.entities.typeName(id);
      if (!this.shaped.has(id) && !wholes.has(id)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
    }
    const listed = [...counts].map(([kind, count]) => `${count} ${kind}`).join(', ');
    return listed ? [`elements without a shape that can be read are left out: ${listed}. Export them as meshes.`] : [];
  }

  /** A node for each object, named by its index. With `parents`, it has the shapes of its parts too. */
  private numbered(ids: number[], parents = new Map<number, number>()): number[] {
    const members = new Map(ids.map((id) => [id, id ? [id] : []]));
    for (const [part, whole] of parents) members.get(whole)?.push(part);
    const shapes = this.shapesOf([...members.values()].flat());
    return ids.map((id, i) =>
      this.glb.addNode({ name: String(i), children: members.get(id)?.flatMap((one) => shapes.get(one) ?? []) }));
  }

  /** Storeys hold elements, and elements their parts. Each has a node named by class above its own. */
  private obstacles(parents: Map<number, number>, passable: Set<number>): number[] {
    const { entities, glb } = this;
    const solids = entities
      .ofTypes(Ifc.IFCELEMENT, Ifc.IFCPROXY, Ifc.IFCSITE)
      .filter((id) => !passable.has(id) && !passable.has(parents.get(id) ?? 0));
    const shapes = this.shapesOf(solids);
    const nodes = new Map<number, Required<Pick<GlbNode, 'name' | 'extras' | 'children'>>>();
    for (const id of [...entities.ofTypes(Ifc.IFCBUILDINGSTOREY), ...solids]) {
      const label = entities.label(id);
      nodes.set(id, { name: label.name, extras: { id: label.id }, children: shapes.get(id) ?? [] });
    }
    const sites = new Set(entities.ofTypes(Ifc.IFCSITE));
    const roots: number[] = [];
    for (const [id, node] of nodes) {
      // What stands in a room belongs to the room's storey. The terrain owns nothing.
      const ancestors = [parents.get(id) ?? 0, parents.get(parents.get(id) ?? 0) ?? 0];
      const owner = nodes.get(ancestors.find((other) => nodes.has(other) && !sites.has(other)) ?? 0);
      (owner?.children ?? roots).push(glb.addNode({ name: entities.typeName(id), children: [glb.addNode(node)] }));
    }
    return roots;
  }

  /** The nodes that place each object's meshes. */
  private shapesOf(ids: number[]): Map<number, number[]> {
    const shapes = new Map<number, number[]>();
    this.api.StreamMeshes(this.model, ids, ({ expressID, geometries }) => {
      const nodes: number[] = [];
      for (let i = 0; i < geometries.size(); i++) {
        const { geomType, geometryExpressID, flatTransformation: matrix } = geometries.get(i);
        if (geomType !== Ifc.GEOM_TRIANGLES) continue;
        nodes.push(this.glb.addNode({ matrix, mesh: this.meshOf(geometryExpressID), extras: this.partId(expressID, i) }));
      }
      shapes.set(expressID, nodes);
      if (nodes.length > 0) this.shaped.add(expressID);
    });
    return shapes;
  }

  /** The solids of a door are told apart, since some are its frame and some its leaf. */
  private partId(owner: number, index: number): GlbNode['extras'] {
    return this.doors.has(owner) ? { id: `${owner}/${index}` } : undefined;
  }

  private meshOf(id: number): number {
    const geometry = this.api.GetGeometry(this.model, id);
    const withNormals = this.api.GetVertexArray(geometry.GetVertexData(), geometry.GetVertexDataSize());
    const indices = this.api.GetIndexArray(geometry.GetIndexData(), geometry.GetIndexDataSize());
    geometry.delete();
    return this.glb.addMesh(withNormals.filter((_, i) => i % 6 < 3), indices);
  }
}

function open(api: Ifc.IfcAPI, bytes: Buffer): number {
  const model = api.OpenModel(bytes);
  if (model < 0) throw new Error('its schema is not IFC 2x3 or IFC4, or its text is damaged');
  return model;
}

/** In a browser, `wasm` is the address of web-ifc.wasm. */
export async function startWebIfc(wasm?: string): Promise<Ifc.IfcAPI> {
  const api = new Ifc.IfcAPI();
  await api.Init(wasm === undefined ? undefined : () => wasm, true);
  api.SetLogLevel(Ifc.LogLevel.LOG_LEVEL_OFF);
  return api;
}

/** The GLB, in pieces. `file` may be changed. */
export function convert(api: Ifc.IfcAPI, file: Uint8Array): Uint8Array[] {
  const bytes = escapeRawText(Buffer.from(file.buffer, file.byteOffset, file.byteLength));
  unsetStars(bytes);
  let model = open(api, bytes);
  const { replacements } = new Rewriter(new Step(api, model));
  if (replacements.size > 0) {
    api.CloseModel(model);
    model = open(api, replaceEntities(bytes, replacements));
  }
  return new Converter(api, model).convert();
}
