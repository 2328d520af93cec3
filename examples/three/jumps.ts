import { type PointLike, RouteTube, Walker, World } from 'voxway/three';
import { addBox, avatar, onClick, run, say, scene } from './stage.js';

addBox('Yard', 'silver', [0, -1, 1], [2.5, 0, 5]);
addBox('Ledge', 'tan', [2.5, -1, 1], [5, 1, 5]);
addBox('Island', 'tan', [6.2, -1, 1], [9, 1, 5]);
addBox('Pit', 'silver', [9, -1, 1], [12, -0.7, 5]);

const world = await World.fromObject3D(scene);
const tube = new RouteTube();
const walker = new Walker(avatar, { points: [[1, 0, 3]] }, { speed: 3 });

// A route may start in the middle of a jump.
function go(goal: PointLike): void {
  const route = world.route(avatar.position, goal, { drop: 2, climb: 1.8, jump: 1.5 });
  tube.setRoute(route);
  walker.setRoute(route);
  say(`${route.status}: ${route.links.map(({ kind }) => kind).join(', ')}`);
}

onClick(go);
go([11, -0.7, 3]);
scene.add(tube);
run((seconds) => walker.update(seconds));
