/**
 * Reads IFC text from standard input and writes a GLB to descriptor 3, since web-ifc may log to the other two.
 * Scene 0 holds the obstacles. Scene 1 holds the rooms, each named by its index in `extras.rooms`.
 * Both are Z-up, in metres.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import * as Ifc from 'web-ifc';
import { Entities } from './entities.js';
import { Glb, type GlbNode } from './glb.js';

/** These and their parts are nothing to bump into. */
const PASSABLE = [Ifc.IFCDOOR, Ifc.IFCFEATUREELEMENTSUBTRACTION, Ifc.IFCVIRTUALELEMENT];
/** web-ifc turns models to Y-up. This turns them back. */
const TO_Z_UP = [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1];

class Converter {
  private readonly glb = new Glb();
  private readonly entities: Entities;

  constructor(
    private readonly api: Ifc.IfcAPI,
    private readonly model: number,
  ) {
    this.entities = new Entities(api, model);
  }

  convert(): Uint8Array[] {
    const { entities, glb } = this;
    const spaces = entities.ofTypes(Ifc.IFCSPACE);
    const shapes = this.shapesOf(spaces);
    const roomNodes = spaces.map((id, i) => glb.addNode({ name: String(i), children: shapes.get(id) ?? [] }));
    const scenes = [this.obstacles(), roomNodes].map((children) => [glb.addNode({ matrix: TO_Z_UP, children })]);
    const rooms = spaces.map((id) => ({ number: entities.text(id, 'Name'), name: entities.text(id, 'LongName') }));
    return glb.encode(scenes, { rooms, storeys: entities.storeys(), metresPerUnit: entities.metresPerUnit() });
  }

  /** Storeys hold elements, and elements their parts. Each has a node named by class above its own. */
  private obstacles(): number[] {
    const { entities, glb } = this;
    const parents = entities.parents();
    const passable = new Set(entities.ofTypes(...PASSABLE));
    const solids = entities
      .ofTypes(Ifc.IFCELEMENT, Ifc.IFCPROXY, Ifc.IFCSITE)
      .filter((id) => !passable.has(id) && !passable.has(parents.get(id) ?? 0));
    const shapes = this.shapesOf(solids);
    const nodes = new Map<number, Required<Pick<GlbNode, 'name' | 'children'>>>();
    for (const id of [...entities.ofTypes(Ifc.IFCBUILDINGSTOREY), ...solids]) {
      nodes.set(id, { name: entities.text(id, 'Name'), children: shapes.get(id) ?? [] });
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
        nodes.push(this.glb.addNode({ matrix, mesh: this.meshOf(geometryExpressID) }));
      }
      shapes.set(expressID, nodes);
    });
    return shapes;
  }

  private meshOf(id: number): number {
    const geometry = this.api.GetGeometry(this.model, id);
    const withNormals = this.api.GetVertexArray(geometry.GetVertexData(), geometry.GetVertexDataSize());
    const indices = this.api.GetIndexArray(geometry.GetIndexData(), geometry.GetIndexDataSize());
    geometry.delete();
    return this.glb.addMesh(withNormals.filter((_, i) => i % 6 < 3), indices);
  }
}

try {
  const api = new Ifc.IfcAPI();
  await api.Init(undefined, true);
  api.SetLogLevel(Ifc.LogLevel.LOG_LEVEL_OFF);
  const model = api.OpenModel(readFileSync(0));
  if (model < 0) throw new Error('its schema is not IFC 2x3 or IFC4, or its text is damaged');
  for (const piece of new Converter(api, model).convert()) writeFileSync(3, piece);
} catch (error) {
  console.error(error instanceof Error ? error.message : 'its text is damaged');
  process.exitCode = 2;
}
