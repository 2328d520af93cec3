import { Vector3 } from 'three';
import { RouteRibbon, Walker, World } from 'voxway/three';
import { addBox, avatar, onClick, run, say, scene } from './stage.js';

addBox('Lawn', 'yellowgreen', [0, -0.2, 0], [12, 0, 6]);
addBox('Pond', 'steelblue', [2.5, 0, 1.5], [5.5, 0.02, 6]);
addBox('Wall', 'white', [7.9, 0, 0], [8.1, 1.5, 2.4]);
addBox('Wall', 'white', [7.9, 0, 3.6], [8.1, 1.5, 6]);
addBox('Gate', 'gold', [7.7, 0, 2.4], [8.3, 0.02, 3.6]);

const world = await World.fromObject3D(scene, {
  area: ({ name }) => (name === 'Pond' ? 'Water' : undefined),
});
const key = document.querySelector('input')!;
const ribbon = new RouteRibbon();
const walker = new Walker(avatar, { points: [[1, 0, 4]] }, { speed: 2 });
let goal = new Vector3(11, 0, 3);

function go(): void {
  const route = world.route(avatar.position, goal, {
    cost: [{ pattern: 'Water', factor: 4 }],
    avoid: key.checked ? [] : ['Gate'],
    closest: true,
  });
  ribbon.setRoute(route);
  walker.setRoute(route);
  say(route.why?.text ?? `${route.status}, at a cost of ${route.cost.toFixed(1)}`);
}

key.addEventListener('change', go);
onClick((point) => {
  goal = point;
  go();
});
go();
scene.add(ribbon);
run((seconds) => walker.update(seconds));
