import { Character, World } from 'voxway/three';
import { addBox, arrows, avatar, run, say, scene } from './stage.js';

addBox('Floor', 'silver', [0, -0.2, 0], [12, 0, 6]);
addBox('Wall', 'white', [3.9, 0, 1.5], [4.1, 2, 4.5]).rotation.y = 0.5;
for (let i = 0; i < 5; i++) addBox('Steps', 'tan', [7 + 0.4 * i, 0.2 * i, 0], [12, 0.2 * i + 0.2, 6]);

const character = new Character(avatar, await World.fromObject3D(scene));
avatar.position.set(1, 0, 3);
run((seconds) => {
  character.velocity.copy(arrows()).multiplyScalar(4);
  character.update(seconds);
  say(`${avatar.position.y.toFixed(1)} m up`);
});
