// The GLB that the IFC converter writes, as a model with its rooms, doors and storeys.
import { Box3, type Object3D, Triangle, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { type Model, modelFromObject3D } from 'voxway/three';
import type { Facts } from '../../../src/io/building/ifc/convert.js';
import { addMissingFloors, type Doorway, exitsOf, type Room } from './rooms.js';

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
function roomOf({ id, name, longName }: Facts['rooms'][number], solid: Triangle[]): Room[] {
  const bottom = new Box3().setFromPoints(cornersOf(solid)).min.z;
  const floor = solid.filter(
    (face) => face.a.z < bottom + sameLevel && Math.abs(face.getNormal(new Vector3()).z) > 0.9,
  );
  const area = floor.reduce((sum, face) => sum + face.getArea(), 0);
  if (area === 0 || !(longName || name)) return [];
  const at = new Vector3();
  for (const face of floor) at.addScaledVector(face.getMidpoint(new Vector3()), face.getArea() / area);
  const number = longName && longName !== name ? name : undefined;
  return [{ id, name: longName || name, number, at, floor }];
}

/** A door runs along its largest upright face. */
function doorwayOf(door: Facts['doors'][number], leaf: Triangle[]): Doorway[] {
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
  return [{ ...door, at, along, width: size.x, height: size.z }];
}

export async function modelOf(glb: Blob): Promise<Model> {
  const { scenes, userData } = await new GLTFLoader().parseAsync(await glb.arrayBuffer(), '');
  const facts = userData as Facts;
  const building = scenes[0]!;
  // The loader rewrites names, and makes some up for the meshes.
  building.traverse((node) => (node.name = (node.userData.name as string | undefined) ?? ''));
  const solid = (scene: number, i: number) => trianglesOf(scenes[scene]!.children[0]!.children[i]);
  const floors = facts.storeys
    .map(({ name, elevation }) => ({ name, elevation: elevation * facts.metresPerUnit }))
    .sort((a, b) => a.elevation - b.elevation)
    .map((floor, i) => ({ ...floor, name: floor.name || `Level ${i + 1}` }));
  const rooms = facts.rooms.flatMap((room, i) => roomOf(room, solid(1, i)));
  const doorways = facts.doors.flatMap((door, i) => doorwayOf(door, solid(2, i)));
  addMissingFloors(building, rooms, doorways);
  const exits = exitsOf(doorways, rooms);
  return {
    ...modelFromObject3D(building),
    up: 'z',
    site: {
      floors,
      places: rooms.map(({ id, name, number, at, floor }) => {
        const room = cornersOf(floor).flatMap((corner) => corner.toArray());
        return { id, name, number, at: at.toArray(), room };
      }),
      doors: doorways.map((door) => {
        const { id, name, width, height, at, along } = door;
        return {
          id,
          name,
          width,
          height,
          at: at.toArray(),
          along: along.toArray(),
          exit: exits.includes(door),
        };
      }),
    },
  };
}
