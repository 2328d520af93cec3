import { BoxGeometry, Mesh } from 'three';
import { World } from 'voxway/three';

const world = await World.fromObject3D(new Mesh(new BoxGeometry(6, 2, 6)));
console.log(world.route([-2, 1, 0], [2, 1, 0]).status);
