import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd, VoxwayError } from 'voxway';
import { World } from 'voxway/three';
import { doorway, near, watchWasmMemory } from './support.js';

watchWasmMemory();
const [west, east] = [
  [1, 0, 1],
  [7, 0, 1],
];
const room = () => World.fromObject3D(doorway(), { site: { places: [{ name: 'Desk', at: east }] } });

test('a query makes the calls of a frame', async () => {
  const query = (await room()).query({ radius: 0.3 });
  const start = query.locate({ x: 1, y: 0.2, z: 1 });
  const feet = query.slide(start, east);
  near([start.at, feet.at], [west, [3.6, 0, 1]]);
  near([query.distanceToWall(feet, 2), query.distanceToWall(start, 0.5)], [0.3, 0.5]);
  const hit = query.raycast(start, east);
  near([hit.distance, hit.normal], [2.6, [-1, 0, 0]]);
  assert.equal(hit.object, 'Wall');
  assert.equal(query.raycast(start, [3, 0, 1]), null);
  assert.equal(query.locate([50, 0, 1]), null);
});

test('a location is an end, and can be stored', async () => {
  const world = await room();
  const query = world.query({ radius: 0.3 });
  const feet = JSON.parse(JSON.stringify(query.locate(west)));
  const { points } = world.route(west, east, { radius: 0.3 });
  near(query.route(feet, 'Desk').points, points);
  near(world.route(feet, query.locate('Desk'), { radius: 0.3 }).points, points);
});

test('positions are in the unit of the scene, and distances in metres', async () => {
  const scene = doorway();
  scene.scale.setScalar(100);
  const query = (await World.fromObject3D(scene, { unit: 'cm' })).query();
  const feet = query.slide(query.locate([100, 0, 100]), [700, 0, 100]);
  near(feet.at, [365, 0, 100], 1.1);
  near(query.distanceToWall(feet, 2), 0.25);
});

test('a query follows its world, and outlives it', async () => {
  const world = await room();
  const query = world.query();
  world.add({ at: [4, 0, 3], size: [1, 1, 1.4] });
  world.dispose();
  const { status, why } = query.route(west, east);
  assert.deepEqual([status, why], ['unreachable', undefined]);
  query.dispose();
  query.dispose();
  assert.throws(() => query.locate(west), /query was disposed/);
});

test('a query that is disposed gives its memory back', async () => {
  const world = await room();
  const use = () => world.query({ cost: [{ pattern: 'Floor', factor: 2 }] }).dispose();
  use();
  const before = globalThis.wasmMemory.buffer.byteLength;
  for (let i = 0; i < 50_000; i++) use();
  assert.equal(globalThis.wasmMemory.buffer.byteLength, before);
});

test('a covered location moves however far, and a point does not', async () => {
  const world = await room();
  const query = world.query({ snap: 0.1 });
  const feet = query.locate(east);
  world.add({ at: [7, 0, 2], size: [3, 2.5, 5] });
  near(query.slide(feet, feet.at).at, [5.25, 0, 1], 0.05);
  assert.deepEqual(
    [query.route(feet, west).status, query.route(feet.at, west).status],
    ['found', 'start_blocked'],
  );
});

test('bad input to a query is named', async () => {
  const world = await room();
  const query = world.query();
  for (const from of [west, null]) assert.throws(() => query.slide(from, east), /a location is/);
  assert.throws(() => query.route(null, east), VoxwayError);
  assert.throws(() => world.query({ fly: true }), /fly/);
  assert.throws(() => world.query({ slopeCost: -1 }), /slope_cost/);
  assert.throws(() => new Crowd(world).add(west, [east], { slopeCost: -1 }), /slope_cost/);
});

test('a route knows its agent, and options override only what they name', async () => {
  const world = await room();
  const route = world.route(west, [3, 0, 1], { radius: 0.4, height: 1 });
  const agent = { radius: 0.4, height: 1, step: 0.25, slope: 45, stairs: true, drop: 0, climb: 0, jump: 0 };
  assert.deepEqual([route.agent, route.fly], [agent, false]);
  world.add({ at: [2, 1.2, 1], size: [0.5, 0.2, 2] });
  assert.ok(world.isValid(route) && world.isValid(route, { stepFree: true, height: undefined }));
  assert.ok(!world.isValid(route, { height: 1.8 }));
  assert.ok(!world.isValid({ ...route, agent: undefined }), "the command's JSON is checked for a walker");
  world.add({ at: [2, 0, 1.4], size: [0.2, 1, 0.2] });
  assert.ok(!world.isValid(route) && world.isValid(route, { radius: 0.25 }));

  const flight = world.route([5, 1, 1], [7, 1, 1], { fly: true });
  assert.ok(flight.fly && world.isValid(flight) && !world.isValid(flight, { fly: false }));
});

test('slopes are priced', async () => {
  const ramp = await World.bake({
    vertices: [0, 0, 0, 8, 4, 0, 8, 4, 4, 0, 0, 4],
    triangles: [0, 1, 2, 0, 2, 3],
  });
  const route = ramp.route([1, 0.5, 2], [7, 3.5, 2], { slopeCost: 4 });
  near(route.cost / route.length, 3, 0.03);
});
