import { CapsuleGeometry, InstancedMesh, MathUtils, MeshStandardMaterial, Vector3 } from 'three';
import { Crowd, CrowdInstances, type Point, World } from 'voxway/three';
import { addBox, arrows, avatar, camera, run, say, scene } from './stage.js';

camera.position.set(17, 30, 30);
camera.lookAt(17, 0, 8);
addBox('Yard', 'silver', [0, -1, 0], [24, 0, 16]);
addBox('Island', 'yellowgreen', [30, -1, 5], [34, 0, 11]);
for (const z of [0, 5, 13]) addBox('Wall', 'white', [11.8, 0, z], [12.2, 1.5, z + (z === 5 ? 6 : 3)]);
const world = await World.fromObject3D(scene);

/** A box that is drawn, and is a live obstacle. */
function addSolid(name: string, color: string, at: Point, size: Point) {
  const mesh = addBox(name, color, [0, 0, 0], size);
  const id = world.add({ at, size, name });
  const position = new Vector3();
  const moveTo = (to: Vector3) => {
    world.move(id, position.copy(to));
    mesh.position.copy(to).y += size[1] / 2;
  };
  moveTo(new Vector3(...at));
  return { position, moveTo };
}

const doors = [4, 12].map((z) => addSolid('Door', 'gold', [12, 2, z], [0.2, 1.5, 2]));
const crates = [4, 8, 12].map((z) => addSolid('Crate', 'peru', [17, 0, z], [1, 1, 1]));
const ferry = addSolid('Ferry', 'teal', [25, -0.3, 8], [2, 0.3, 3]);

// The player is one of the crowd, so the chasers keep off them and cannot push them.
const crowd = new Crowd(world);
const player = crowd.add([20, 0, 8], [[20, 0, 8]], { stay: true, priority: 1 });
const chasers = Array.from({ length: 200 }, (_, i) =>
  crowd.add([1 + (i % 10), 0, 0.8 + 0.75 * Math.floor(i / 10)], [[20, 0, 8]], {
    speed: 1.5 + (i % 7) / 7,
    reach: 0.8,
    stay: true,
    closest: true,
    turnRate: 10,
  }),
);
const body = new CapsuleGeometry(0.2, 1.1).translate(0, 0.75, 0);
const people = new CrowdInstances(
  new InstancedMesh(body, new MeshStandardMaterial({ color: 'slateblue' }), 201),
  crowd,
);
scene.add(people.mesh);

const shut = document.querySelector('input')!;
const sentTo = new Vector3(20, 0, 8);
let time = 0;
run((seconds) => {
  const velocity = arrows().multiplyScalar(4);
  for (const { position, moveTo } of doors)
    moveTo(position.clone().setY(MathUtils.clamp(position.y + (shut.checked ? -3 : 3) * seconds, 0, 2)));
  for (const { position, moveTo } of crates) {
    const offset = position.clone().sub(avatar.position);
    const isPushed = Math.max(Math.abs(offset.x), Math.abs(offset.z)) < 0.75 && offset.dot(velocity) > 2;
    const to = position.clone().addScaledVector(velocity, seconds / 2);
    if (isPushed) moveTo(to.clamp(new Vector3(12.7, 0, 0.5), new Vector3(23.5, 0, 15.5)));
  }
  // It rests at each bank.
  ferry.moveTo(new Vector3(MathUtils.clamp(27 - 3 * Math.cos((time += seconds) / 2), 25, 29), -0.3, 8));

  crowd.drive(player, velocity);
  if (sentTo.distanceTo(avatar.position) > 0.5) crowd.send(chasers, [sentTo.copy(avatar.position)]);
  people.update(seconds);
  const all = crowd.people();
  avatar.position.fromArray(all[player]!.position);
  const count = (state: string) => chasers.filter((id) => all[id]!.state === state).length;
  say(`${count('walking')} chase, ${count('standing')} have caught up, and ${count('cut_off')} are cut off`);
});
