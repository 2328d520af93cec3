// `prepare` in a Worker.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { Crowd, World } from 'voxway';
import { World as RuntimeWorld } from 'voxway/runtime';
import { modelFromObject3D } from 'voxway/three';
import { building } from '../scenes/buildings.js';
import { doorway } from './support.js';

const [from, to] = [
  [1, 0, 1],
  [7, 0, 1],
];
const room = (options) => World.bake(modelFromObject3D(doorway()), options);

function millisecondsOf(call) {
  const start = performance.now();
  call();
  return performance.now() - start;
}

test('the first route and its reason then take a small part of their time', async () => {
  const model = building({ width: 30, depth: 20 });
  const [cold, warm] = [await World.bake(model), await World.bake(model)];
  const options = { height: 2.2 };
  await warm.prepare({ ...options, worker: true });
  const routes = [];
  const [slow, fast] = [cold, warm].map((world) =>
    millisecondsOf(() => routes.push(world.route('Reception', 'Server room', options))),
  );
  assert.equal(routes[1].why.kind, 'too_low');
  assert.deepEqual(routes[1], routes[0]);
  assert.ok(fast < slow / 3, `${fast} ms against ${slow} ms`);
});

/** A game whose frames make, change and free each kind of object. `frame` returns all that can be seen of it. */
async function game() {
  const world = await room();
  const [west, east] = [await room({ bounds: [-1, -9, 5, 9] }), await room({ bounds: [5, -9, 11, 9] })];
  const oldQuery = world.query();
  const oldCrowd = new Crowd(world);
  oldCrowd.add(from, [to]);
  let last;
  function frame(count) {
    const seen = last && [last.query.route(from, to), last.crowd.people(), last.joined.route(from, to)];
    if (last) {
      world.remove(last.obstacle);
      for (const object of [last.query, last.crowd, last.joined]) object.dispose();
    }
    const [joined, part] = [west.runtime(), east.runtime()];
    joined.join(part);
    part.dispose();
    const obstacle = world.add({ at: [6, 0, 1 + (count % 5) / 10], size: [0.3, 1, 0.3] });
    assert.throws(() => world.remove(obstacle + 1));
    last = { obstacle, joined, query: world.query(), crowd: new Crowd(world) };
    last.crowd.add(from, [to]);
    for (const crowd of [oldCrowd, last.crowd]) crowd.update(0.01);
    return [seen, obstacle, oldQuery.route(from, to), oldCrowd.people()];
  }
  return { world, frame };
}

test('whatever is made or changed meanwhile stays as it is', async () => {
  const [plain, busy] = [await game(), await game()];
  const seen = [];
  let done = false;
  const agents = [{ stepFree: true }, { height: 1 }];
  const both = Promise.all(agents.map((agent) => busy.world.prepare({ agent, worker: true })));
  const later = setTimeout(20).then(room);
  void both.finally(() => (done = true));
  while (!done) seen.push(await setTimeout(2, busy.frame(seen.length)));
  await both;
  assert.ok(seen.length > 4);
  seen.push(busy.frame(seen.length), busy.frame(seen.length + 1));
  seen.forEach((frame, count) => assert.deepEqual(frame, plain.frame(count), `frame ${count}`));
  assert.equal((await later).route(from, to).status, 'found');
});

test('it rejects for bad options, a signal or a disposed world, and harms nothing', async () => {
  const world = await room();
  const worker = true;
  await assert.rejects(world.prepare({ worker, radius: -1 }), { name: 'VoxwayError', message: /radius/ });
  await assert.rejects(world.prepare({ worker, avoid: 'Lava' }), /avoid is a list/);
  await assert.rejects(world.prepare({ worker, signal: AbortSignal.timeout(1) }), { name: 'TimeoutError' });
  assert.equal(world.route(from, to).status, 'found');
  world.dispose();
  await assert.rejects(world.prepare({ worker }), /disposed/);
});

test('voxway/runtime has it too', async () => {
  const world = await RuntimeWorld.fromBytes((await room()).runtime().toBytes());
  const before = world.route(from, to);
  await world.prepare({ worker: true });
  assert.deepEqual(world.route(from, to), before);
  await assert.rejects(world.prepare({ worker: true, agent: { radius: 0.4 } }), /radius is 0.25/);
});
