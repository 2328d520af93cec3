// The same job in Node and in a page.
import { BoxGeometry, Group, Mesh } from 'three';
import { RouteTube, World } from 'voxway/three';

export async function job() {
  const scene = new Group().add(new Mesh(new BoxGeometry(8, 0.2, 8).translate(0, -0.1, 0)), new Mesh(new BoxGeometry(1, 6, 1)));
  const world = await World.fromObject3D(scene);
  const route = world.route([-3, 0, 0], [3, 0, 0]);
  if (route.status !== 'found') throw new Error(route.status);
  scene.add(new RouteTube(route));
  return `Route of ${route.length.toFixed(2)} m round a pillar`;
}
