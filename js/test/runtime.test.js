// voxway/runtime, on the bytes that voxway makes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Object3D } from 'three';
import { World } from 'voxway';
import { Crowd, World as RuntimeWorld, VoxwayError } from 'voxway/runtime';
import { Character, FloorOverlay, modelFromObject3D } from 'voxway/three';
import { doorway, near } from './support.js';

const [from, to] = [
  [1, 0, 1],
  [7, 0, 1],
];
const site = { places: [{ name: 'Desk', at: to }] };
const full = await World.bake({ ...modelFromObject3D(doorway()), site });
const bytes = full.runtime({ radius: 0.2 }).toBytes();

test('it routes for its own agent, and refuses any other', async () => {
  const world = await RuntimeWorld.fromBytes(bytes);
  const route = world.route(from, 'Desk', { directions: true });
  near(route.length, full.route(from, to, { radius: 0.2 }).length);
  assert.deepEqual([route.agent.radius, route.directions.at(-1).kind], [0.2, 'arrive']);
  assert.throws(() => world.route(from, to, { radius: 0.25 }), /radius is 0.20/);
  assert.throws(() => world.route(from, to, { fly: true }), /flight/);
  await assert.rejects(RuntimeWorld.fromBytes(full.toBytes()), /not a runtime world/);
  await assert.rejects(RuntimeWorld.fromBytes(bytes.slice(0, -1)), VoxwayError);
});

test('it has obstacles, zones, crowds and the helpers for three.js', async () => {
  const world = await RuntimeWorld.fromBytes(bytes);
  const wall = world.add({ at: [6, 0, 2], size: [0.2, 1, 9] });
  assert.equal(world.route(from, to).status, 'unreachable');
  world.remove(wall);
  world.addZone({ name: 'Fire', min: [5, -1, -9], max: [6, 2, 9], closed: true });
  assert.deepEqual([world.zones().length, world.route(from, to).status], [1, 'unreachable']);
  world.removeZone('Fire');
  const crowd = new Crowd(world);
  crowd.add(from, [to]);
  crowd.update(20);
  assert.equal(crowd.people()[0].state, 'gone');
  const character = new Character(new Object3D().translateX(1).translateZ(1), world);
  character.velocity.set(1, 0, 0);
  character.update(0.5);
  near(character.object.position.x, 1.5);
  assert.ok(new FloorOverlay(world).children.length > 0);
});

test('parts are joined, as worlds or as bytes', async () => {
  const part = async (x) =>
    (await World.bake(modelFromObject3D(doorway()), { bounds: [x, -9, x + 6, 9] })).runtime();
  const [west, east] = [await part(-1), await part(5)];
  const small = await RuntimeWorld.fromBytes(west.toBytes());
  assert.equal(small.route(from, to).status, 'goal_blocked');
  assert.throws(() => small.join(east), /bytes/);
  const id = small.join(east.toBytes());
  west.join(east);
  for (const world of [small, west]) near(world.route(from, to).length, full.route(from, to).length);
  small.removePart(id);
  assert.equal(small.route(from, to).status, 'goal_blocked');
});
