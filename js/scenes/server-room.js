// The viewer's opening scene: generated server rooms, with one sliding door that is nearly shut.
import { Box3, BoxGeometry, Vector3 } from 'three';
import { building } from './buildings.js';

const doorHeight = 2.1;
const doorGap = 0.2;

/** The scene as JSON. */
export function serverRoom() {
  const { objects = [], site, ...model } = building({ servers: true, seed: 4, width: 25, depth: 14 });
  const vertices = Array.from(model.vertices ?? []);
  const triangles = Array.from(model.triangles ?? []);

  // The door hangs from the lintel of the first room's wall.
  const wall = objects.findIndex(({ name }) => name === 'Wall A0-01');
  const door = new Box3();
  for (const vertex of triangles.slice(
    3 * (objects[wall]?.firstTriangle ?? 0),
    3 * (objects[wall + 1]?.firstTriangle ?? 0),
  )) {
    const corner = new Vector3().fromArray(vertices, 3 * vertex);
    if (Math.abs(corner.y - doorHeight) < 0.01) door.expandByPoint(corner);
  }
  if (door.isEmpty()) throw new Error('the generated building has no doorway in "Wall A0-01"');
  door.min.y = 0;
  door.max.x -= doorGap;
  const leaf = new BoxGeometry(...door.getSize(new Vector3())).translate(
    ...door.getCenter(new Vector3()).toArray(),
  );

  const scene = {
    objects: [...objects, { name: 'Door A0-01', firstTriangle: triangles.length / 3 }],
    triangles: [
      ...triangles,
      ...Array.from(leaf.index?.array ?? [], (vertex) => vertex + vertices.length / 3),
    ],
    vertices: [...vertices, ...leaf.getAttribute('position').array],
    site,
  };
  return JSON.stringify(scene, (_, /** @type {unknown} */ value) => {
    if (value instanceof Float64Array) return Array.from(value);
    return typeof value === 'number' ? Number(value.toFixed(4)) : value;
  });
}
