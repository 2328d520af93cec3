import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VoxwayError, World } from 'voxway';
import { modelFromObject3D } from 'voxway/three';
import { building } from '../scenes/buildings.js';
import { doorway, near } from './support.js';

const [from, to] = [
  [1, 0, 1],
  [7, 0, 1],
];
const room = (site) => World.bake({ ...modelFromObject3D(doorway()), site });

test('a route is a plain object that goes through the door', async () => {
  const route = (await room()).route(from, { x: 7, y: 0, z: 1 }, { directions: true });
  assert.equal(route.status, 'found');
  near([route.points[0], route.points.at(-1)], [from, to]);
  near(route.length, 7.1, 0.1);
  near(route.narrowest, 0.9);
  assert.equal(route.headroom, null);
  assert.deepEqual([route.directions[0].kind, route.directions.at(-1).kind], ['start', 'arrive']);
  assert.deepEqual(JSON.parse(JSON.stringify(route)), route);
});

test('each option reaches the engine', async () => {
  const world = await room();
  const plain = world.route(from, to);
  const { status, why } = world.route(from, to, { radius: 0.5 });
  assert.deepEqual([status, why.kind, why.needs, why.object], ['unreachable', 'too_narrow', 1, 'Wall']);
  near(why.has, 0.9);
  assert.equal(world.route(from, to, { radius: 0.5, why: false }).why, undefined);
  assert.equal(world.route(from, to, { radius: 0.5, closest: true }).status, 'partial');
  assert.equal(world.route([-0.5, 0, 1], to, { snap: 0.1 }).status, 'start_blocked');
  assert.ok(world.route(from, to, { margin: 0.15 }).length > plain.length + 0.05);
  assert.ok(world.route(from, to, { smooth: true }).points.length >= plain.points.length);
  const flight = world.route([1, 2.6, 1], [7, 2.6, 1], { fly: true });
  assert.equal(flight.status, 'found');
  assert.ok(flight.length < 6.2);
});

test('an agent is given in the same ways to bake and to route', async () => {
  const world = await room();
  const agent = { radius: 0.5, height: 1.2, step: 0.1, slope: 9, stairs: false, drop: 1, climb: 2, jump: 3 };
  for (const options of [agent, { agent }, { agent: { ...agent, radius: 0.1 }, radius: 0.5 }]) {
    const route = world.route(from, to, options);
    assert.deepEqual([route.agent, route.status], [agent, 'unreachable']);
    assert.deepEqual((await World.bake(modelFromObject3D(doorway()), options)).agent(), agent);
  }
  assert.equal(world.route(from, to, { agent: { stepFree: true } }).agent.step, 0.02);
  assert.ok(!world.isValid(world.route(from, to), { agent: { radius: 0.5 } }));
  assert.throws(() => world.runtime({ radius: 0.2 }).route(from, to, { agent: { radius: 0.25 } }), /0.20/);
  assert.throws(() => world.route(from, to, { agent: 'wheelchair' }), /agent is an object/);
});

test('a link is one-way in either spelling', async () => {
  for (const key of ['oneWay', 'one_way']) {
    const world = await room({
      links: [{ name: 'Gate', kind: 'door', stops: [from, to], cost: 1, [key]: true }],
    });
    assert.deepEqual([world.route(from, to).links.length, world.route(to, from).links.length], [1, 0], key);
  }
});

test('places, lifts and step-free routes', async () => {
  const world = await World.bake(building({ width: 16, depth: 12 }));
  assert.deepEqual(
    world.info().floors.map(({ name }) => name),
    ['Ground', 'Level 1'],
  );
  const route = world.route('Reception', 'Server room', { stepFree: true });
  assert.deepEqual(
    route.links.map(({ name, kind }) => [name, kind]),
    [['Lift A', 'lift']],
  );
  assert.equal(world.route('Reception', 'Server room', { height: 2.2 }).why.kind, 'too_low');
  assert.equal(world.routeToNearest('Reception', ['Server room', 'A0-01']).goal, 1);
  assert.ok(world.isValid(route, { stepFree: true }));
  world.setClosed('Lift A', true);
  assert.ok(!world.isValid(route, { stepFree: true }));
  assert.equal(world.route('Reception', 'Server room', { stepFree: true }).status, 'unreachable');
  assert.throws(() => world.route('Receptoin', to), /Reception/);
});

test('obstacles, zones and the small queries', async () => {
  const world = await room({ zones: [{ name: 'Wet', min: [0, -1, 0], max: [8, 1, 4], cost: 3 }] });
  const open = world.route(from, to);
  near(open.cost, 3 * open.length);
  const id = world.add({ at: [4, 0, 3], size: [1, 1, 1.4], name: 'Pallet' });
  assert.equal(world.route(from, to).status, 'unreachable');
  world.move(id, [1, 0, 3.2]);
  assert.equal(world.route(from, to).status, 'found');
  world.remove(id);
  assert.deepEqual(world.route(from, to), open);
  assert.equal(world.revision, 3);
  assert.deepEqual([world.isClear(from, [3, 0, 1]), world.isClear(from, to)], [true, false]);
  near(world.snap([0, 0, 1]), [0.25, 0, 1], 0.06);
  assert.equal(world.snap([50, 0, 1]), null);
  assert.deepEqual(world.randomPoint(from, 5), world.randomPoint(from, 5));
  assert.notDeepEqual(world.randomPoint(from, 5), world.randomPoint(from, 6));
  const farthest = Math.max(
    ...world
      .field([from], 0.25)
      .samples.map(({ cost }) => cost)
      .filter(Number.isFinite),
  );
  near(farthest / 3, 8.1, 0.8);
});

test('plans and voxels', async () => {
  const plan = await World.bake({
    plans: [
      {
        walls: [
          [0, 1, 0],
          [0, 0, 0],
        ],
        pixel: 2,
      },
    ],
  });
  const { points } = plan.route([1, 0, 1], [5, 0, 1]);
  near(Math.max(...points.map(([, , z]) => z)), 2.25, 0.06);
  const world = await World.bake({ voxels: { solid: { size: [5, 1, 1], values: [1, 1, 1, 1, 1] } } });
  const ends = [
    [0.5, 1, 0.5],
    [4.5, 1, 0.5],
  ];
  near(world.route(...ends).length, 4);
  world.setCell([2, 0, 0], false);
  assert.equal(world.route(...ends).status, 'unreachable');
});

test('a model and its routes survive .vxw bytes, and damage is refused', async () => {
  const model = building({ width: 14, depth: 12 });
  const world = await World.bake(model);
  const bytes = world.toBytes();
  const opened = await World.fromBytes(bytes.buffer);
  assert.deepEqual(opened.model(), world.model());
  assert.deepEqual(opened.model().vertices, model.vertices);
  assert.deepEqual(opened.route('Reception', 'Server room'), world.route('Reception', 'Server room'));
  await assert.rejects(World.fromBytes(bytes.subarray(0, 100)), VoxwayError);

  const small = world.toBytes({ compact: true });
  assert.ok(small.length < bytes.length / 10);
  const compact = await World.fromBytes(small);
  const lengths = [world, compact].map((one) => one.route('Reception', 'Server room').length);
  assert.ok(Math.abs(lengths[0] - lengths[1]) < 0.01);
  assert.throws(() => compact.route('Reception', 'Server room', { stepFree: true }), /compact/);
  const wheeled = world.compact({ stepFree: true });
  assert.deepEqual([world.isCompact, compact.isCompact, wheeled.isCompact], [false, true, true]);
  assert.equal(wheeled.route('Reception', 'Server room', { stepFree: true }).links[0].kind, 'lift');
});

for (const worker of [false, true]) {
  test(`a bake ${worker ? 'in a Worker' : 'on this thread'} reports progress, stops and keeps its errors`, async () => {
    const model = building({ width: 14, depth: 12 });
    const shares = [];
    const world = await World.bake(model, { worker, progress: (share) => shares.push(share) });
    assert.equal(world.route('Reception', 'Server room').status, 'found');
    assert.ok(shares.length > 1 && shares.every((share, i) => share >= (shares[i - 1] ?? 0) && share <= 1));
    const stop = new AbortController();
    await assert.rejects(World.bake(model, { worker, signal: stop.signal, progress: () => stop.abort() }), {
      name: 'AbortError',
    });
    await assert.rejects(World.bake(model, { worker, signal: stop.signal }), { name: 'AbortError' });
    await assert.rejects(World.bake(model, { worker, cell: -1 }), { name: 'VoxwayError', message: /cell/ });
    await assert.rejects(World.bake(model, { worker, gap: 2 }), { name: 'VoxwayError', message: /gap/ });
  });
}

test('an error has its code from C++, also from a Worker', async () => {
  const world = await room();
  assert.throws(() => world.route(from, to, { radius: -1 }), { code: 'bad_input' });
  assert.throws(() => world.route(from, 'Nowhere'), { code: 'not_found' });
  assert.throws(() => world.tour(from, Array(1001).fill(to), [to]), { code: 'too_large' });
  await assert.rejects(World.fromBytes(world.toBytes().subarray(0, 100)), { code: 'damaged' });
  await assert.rejects(world.compact().prepare({ fly: true, worker: true }), { code: 'unsupported' });
});

test('bad input is named, and the world goes on working', async () => {
  const world = await room();
  assert.throws(() => world.route(from, to, { radius: -1 }), { name: 'VoxwayError', message: /radius/ });
  assert.throws(() => world.route([1, NaN, 1], to), VoxwayError);
  assert.throws(() => world.route(undefined, to), /three numbers/);
  assert.throws(() => world.remove(99), VoxwayError);
  await assert.rejects(World.bake({ vertices: [0, 0] }), /x, y and z/);
  await assert.rejects(World.bake({ vertices: [0, 0, 0], triangles: [0, 0, -1] }), /triangles\[2\]/);
  await assert.rejects(World.bake({ vertices: [0, 0, 0], triangles: [0, 1, 2] }), VoxwayError);
  await assert.rejects(World.bake({}), VoxwayError);
  assert.equal(world.route(from, to).status, 'found');
});
