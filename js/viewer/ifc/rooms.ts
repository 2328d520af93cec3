// What an IFC file leaves unsaid, and its rooms tell: the exits, and the floors where it has no slabs. Z is up.
import { Box3, BufferGeometry, Mesh, type Object3D, Raycaster, type Triangle, Vector3 } from 'three';
import type { Facts } from '../../../src/io/building/ifc/convert.js';

export interface Room {
  id: string;
  name: string;
  number?: string;
  at: Vector3;
  floor: Triangle[];
}

export type Doorway = Facts['doors'][number] & { at: Vector3; along: Vector3; width: number; height: number };

/** Metres from a door that are beyond a thick wall. */
const beyondWall = 0.6;
/** Metres between a room's floor and a slab or a threshold that is at its level. */
const floorReach = 0.3;
/** Metres. A stair that is this near under a room rises into it. */
const stairDepth = 2.6;
/** Metres. Less than a tread. */
const finestPart = 0.2;

const normalOf = ({ along }: Doorway) => new Vector3(-along.y, along.x, 0);

function isInRoom(point: Vector3, rooms: Room[]): boolean {
  const isOver = (face: Triangle) => Math.abs(face.a.z - point.z) < floorReach && face.containsPoint(point);
  return rooms.some(({ floor }) => floor.some(isOver));
}

/** The fire exits; or else the outer doors, stated or with a room on one side only, that are nearest the ground. */
export function exitsOf(doors: Doorway[], rooms: Room[]): Doorway[] {
  if (doors.some(({ fireExit }) => fireExit)) return doors.filter(({ fireExit }) => fireExit);
  const hasRoom = (door: Doorway, side: number) =>
    isInRoom(normalOf(door).multiplyScalar(side).add(door.at), rooms);
  const stated = doors.filter(({ outer }) => outer);
  const outer =
    stated.length > 0
      ? stated
      : doors.filter((door) => hasRoom(door, beyondWall) !== hasRoom(door, -beyondWall));
  const ground = Math.min(...outer.map(({ at }) => Math.abs(at.z)));
  return outer.filter(({ at }) => Math.abs(at.z) < ground + 1);
}

function stands(point: Vector3, over: Object3D[], depth: number): boolean {
  const from = point.clone().setZ(point.z + floorReach);
  return new Raycaster(from, new Vector3(0, 0, -1), 0, floorReach + depth).intersectObjects(over).length > 0;
}

/** The corners of what is left of a face. Near a stair it is halved until the parts over that can be told. */
function besideStairs(corners: Vector3[], stairs: { stair: Object3D; well: Box3 }[]): Vector3[] {
  const bounds = new Box3().setFromPoints(corners);
  const near = stairs.filter(({ well }) => well.intersectsBox(bounds));
  if (near.length === 0) return corners;
  const sides = corners.map((corner, i) => corner.distanceTo(corners[(i + 1) % 3]!));
  const longest = sides.indexOf(Math.max(...sides));
  const [a, b, c] = [0, 1, 2].map((i) => corners[(longest + i) % 3]!) as [Vector3, Vector3, Vector3];
  if (sides[longest]! < finestPart) {
    const under = near.map(({ stair }) => stair);
    return corners.every((corner) => stands(corner, under, stairDepth)) ? [] : corners;
  }
  const middle = a.clone().lerp(b, 0.5);
  return [...besideStairs([a, middle, c], near), ...besideStairs([middle, b, c], near)];
}

/** Where most rooms have no slab, each gets its own floor, less its stairwells, and each door a threshold. */
export function addMissingFloors(building: Object3D, rooms: Room[], doors: Doorway[]): void {
  building.updateMatrixWorld(true);
  const bare = rooms.filter(({ at }) => !stands(at, [building], floorReach));
  if (2 * bare.length <= rooms.length) return;
  const stairs = ['IfcStair', 'IfcStairFlight']
    .flatMap((name) => building.getObjectsByProperty('name', name))
    .map((stair) => ({
      stair,
      well: new Box3().setFromObject(stair).translate(new Vector3(0, 0, floorReach)),
    }));
  const corners = bare.flatMap(({ floor }) =>
    floor.flatMap(({ a, b, c }) => besideStairs([a, b, c], stairs)),
  );
  for (const door of doors) {
    const corner = (side: number, end: number) =>
      normalOf(door)
        .multiplyScalar(side * beyondWall)
        .addScaledVector(door.along, (end * door.width) / 2)
        .add(door.at);
    corners.push(corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, -1), corner(1, 1), corner(-1, 1));
  }
  building.add(Object.assign(new Mesh(new BufferGeometry().setFromPoints(corners)), { name: 'Floor' }));
}
