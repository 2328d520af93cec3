// The GLB that the IFC converter writes, as a model with its rooms, doors and storeys.
import { Box3, type Object3D, Triangle, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { type Door, type Model, modelFromObject3D, type Place } from 'voxway/three';
import type { Facts } from '../../../src/io/building/ifc/convert.js';

/** Metres. A room may have a step in it. */
const sameLevel = 0.3;

function trianglesOf(solid: Object3D | undefined): Triangle[] {
  if (!solid?.getObjectByProperty('isMesh', true)) return [];
  const { vertices = [], triangles = [] } = modelFromObject3D(solid);
  const corner = (i: number) => new Vector3().fromArray(vertices, 3 * triangles[i]!);
  return Array.from(
    { length: triangles.length / 3 },
    (_, i) => new Triangle(corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)),
  );
}

const cornersOf = (solid: Triangle[]) => solid.flatMap(({ a, b, c }) => [a, b, c]);

/** A room's floor is the lowest level faces of its solid. */
function placeOf({ id, name, longName }: Facts['rooms'][number], solid: Triangle[]): Place[] {
  const bottom = new Box3().setFromPoints(cornersOf(solid)).min.z;
  const floor = solid.filter(
    (face) => face.a.z < bottom + sameLevel && Math.abs(face.getNormal(new Vector3()).z) > 0.9,
  );
  const area = floor.reduce((sum, face) => sum + face.getArea(), 0);
  if (area === 0 || !(longName || name)) return [];
  const at = new Vector3();
  for (const face of floor) at.addScaledVector(face.getMidpoint(new Vector3()), face.getArea() / area);
  const number = longName && longName !== name ? name : undefined;
  const room = cornersOf(floor).flatMap((corner) => corner.toArray());
  return [{ id, name: longName || name, number, at: at.toArray(), room }];
}

/** A door runs along its largest upright face. */
function doorOf({ id, name, outer, fireExit }: Facts['doors'][number], leaf: Triangle[]): Door[] {
  const upright = leaf.filter((face) => Math.abs(face.getNormal(new Vector3()).z) < 0.1);
  if (upright.length === 0) return [];
  const largest = upright.reduce((a, b) => (b.getArea() > a.getArea() ? b : a));
  const normal = largest.getNormal(new Vector3()).setZ(0).normalize();
  const along = new Vector3(-normal.y, normal.x, 0);
  const box = new Box3().setFromPoints(
    cornersOf(leaf).map((p) => new Vector3(p.dot(along), p.dot(normal), p.z)),
  );
  const [middle, size] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
  const at = along.clone().multiplyScalar(middle.x).addScaledVector(normal, middle.y).setZ(box.min.z);
  return [
    {
      id,
      name,
      at: at.toArray(),
      along: along.toArray(),
      width: size.x,
      height: size.z,
      exit: outer || fireExit,
    },
  ];
}

export async function modelOf(glb: Blob): Promise<Model> {
  const { scenes, userData } = await new GLTFLoader().parseAsync(await glb.arrayBuffer(), '');
  const { rooms, doors, storeys, metresPerUnit } = userData as Facts;
  // The loader rewrites names, and makes some up for the meshes.
  scenes[0]!.traverse((node) => (node.name = (node.userData.name as string | undefined) ?? ''));
  const solid = (scene: number, i: number) => trianglesOf(scenes[scene]!.children[0]!.children[i]);
  const floors = storeys
    .map(({ name, elevation }) => ({ name, elevation: elevation * metresPerUnit }))
    .sort((a, b) => a.elevation - b.elevation)
    .map((floor, i) => ({ ...floor, name: floor.name || `Level ${i + 1}` }));
  return {
    ...modelFromObject3D(scenes[0]!),
    up: 'z',
    site: {
      floors,
      places: rooms.flatMap((room, i) => placeOf(room, solid(1, i))),
      doors: doors.flatMap((door, i) => doorOf(door, solid(2, i))),
    },
  };
}
