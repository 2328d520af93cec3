// The GLB that the IFC converter writes, as the model that the command would make of it.
import type { Object3D } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { modelFromObject3D } from 'voxway/three';
import wasm from '../../../build/wasm/js/ifc.wasm?url';
import type { Interpretation } from '../../../dist/bim.js';
import { interpretBim } from '../../../dist/generated/ifc.js';
import { Request } from '../../../dist/wire.js';
import type { Facts } from '../../../src/io/building/ifc/convert.js';
import { startModule } from '../reader-worker.js';

/** Nine numbers for each triangle. */
function cornersOf(solid: Object3D): Float64Array {
  if (!solid.getObjectByProperty('isMesh', true)) return new Float64Array();
  const { vertices = [], triangles = [] } = modelFromObject3D(solid);
  return new Float64Array(3 * triangles.length).map(
    (_, i) => vertices[3 * triangles[Math.floor(i / 3)]! + (i % 3)]!,
  );
}

export async function interpreted(glb: Blob): Promise<Interpretation> {
  const { scenes, userData } = await new GLTFLoader().parseAsync(await glb.arrayBuffer(), '');
  const facts = userData as Facts;
  const building = scenes[0]!;
  // The loader rewrites names, and makes some up for the meshes.
  building.traverse((node) => (node.name = (node.userData.name as string | undefined) ?? ''));
  const node = (scene: number, i: number) => scenes[scene]!.children[0]!.children[i]!;
  const { model, warnings } = (await startModule(wasm)).run(
    interpretBim(new Request(), {
      model: modelFromObject3D(building),
      storeys: facts.storeys,
      spaces: facts.spaces.map((space, i) => ({
        ...space,
        solid: cornersOf(node(1, i)),
        footprint: space.footprint.map((ring) => ring.flat()),
      })),
      doors: facts.doors.map((door, i) => ({
        ...door,
        solids: node(2, i).children.map(cornersOf),
        opening: cornersOf(node(3, i)),
      })),
      lifts: facts.lifts.map(({ name }, i) => ({ name, solid: cornersOf(node(4, i)) })),
    }),
  );
  return { model, warnings: [...facts.warnings, ...warnings] };
}
