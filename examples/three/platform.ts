import { MathUtils } from 'three';
import { Character, World } from 'voxway/three';
import { addBox, arrows, avatar, run, say, scene } from './stage.js';

addBox('Near bank', 'silver', [0, -1, 1], [3, 0, 5]);
addBox('Far bank', 'silver', [9, -1, 1], [12, 0, 5]);
const world = await World.fromObject3D(scene);

// The top of a live obstacle is floor, and carries whoever stands on it.
const platform = addBox('Platform', 'teal', [3, -0.3, 2], [5, 0, 4]);
const id = world.add({ at: [4, -0.3, 3], size: [2, 0.3, 2] });
const character = new Character(avatar, world);
avatar.position.set(1, 0, 3);

let time = 0;
run((seconds) => {
  // It rests at each bank.
  const x = MathUtils.clamp(6 - 3 * Math.cos((time += seconds)), 4, 8);
  platform.position.x = x;
  world.move(id, [x, -0.3, 3]);
  character.velocity.copy(arrows()).multiplyScalar(3);
  character.update(seconds);
  const aboard = Math.abs(avatar.position.x - x) < 1;
  say(aboard ? 'Aboard' : avatar.position.x < 6 ? 'On the near bank' : 'On the far bank');
});
