import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GraphSearch, GridSearch, Life, mesh, randomGrid } from 'voxway';
import { near } from './support.js';

const rows = [
  [2, 1, 3],
  [0, 0, 0],
];

test('rows are read as the files are, and each rule applies', async () => {
  const grid = await GridSearch.create(rows);
  assert.deepEqual(grid.find(), {
    status: 'found',
    cost: 4,
    cells: [
      [0, 0, 0],
      [0, 1, 0],
      [1, 1, 0],
      [2, 1, 0],
      [2, 0, 0],
    ],
    explored: [],
  });
  near((await GridSearch.create(rows, { corners: 'loose' })).find().cost, 2 * Math.SQRT2, 1e-9);
  assert.equal((await GridSearch.create(rows, { border: 'wrap' })).find().cost, 1);
  assert.equal((await GridSearch.create(rows, { neighbours: 4, spacing: [1, 5, 1] })).find().cost, 12);
  assert.equal((await GridSearch.fromWeights([[1, 9, 2]])).find([0, 0], [2, 0]).cost, 11);
  assert.ok(grid.find([0, 0], [2, 0], { heuristic: 'none', explored: true }).explored.length >= 4);
});

test('cells change between searches', async () => {
  const grid = await GridSearch.create(rows);
  grid.prepare();
  grid.setWeight([1, 1], 5);
  assert.equal(grid.find().cost, 8);
  grid.setCell([1, 1], true);
  assert.equal(grid.find().status, 'unreachable');
  assert.equal(grid.find([0, 1], [2, 0], { closest: true }).status, 'partial');
  assert.equal(grid.find([1, 1], [2, 0]).status, 'start_blocked');
  grid.dispose();
  assert.throws(() => grid.find(), /disposed/);
});

test('the fastest search costs what Dijkstra does, in 2D and 3D', async () => {
  for (const size of [
    [70, 40],
    [20, 15, 9],
  ]) {
    for (let seed = 0; seed < 10; seed++) {
      const cells = await randomGrid(size, seed, 0.2);
      cells.values[0] = cells.values[cells.values.length - 1] = 0;
      const grid = await GridSearch.create(cells);
      const [fast, plain] = ['automatic', 'none'].map((heuristic) =>
        grid.find(
          [0, 0],
          size.map((side) => side - 1),
          { heuristic },
        ),
      );
      assert.equal(fast.status, plain.status);
      near(fast.cost, plain.cost, 1e-6);
    }
  }
});

test('bad grids are named', async () => {
  await assert.rejects(GridSearch.create([[0, 0], [0]]), /row 1/);
  await assert.rejects(GridSearch.create([[2, 2]]), /second start/);
  await assert.rejects(GridSearch.create([[0, 7]]), /column 1, row 0/);
  await assert.rejects(GridSearch.create({ size: [2, 2], values: [0] }), /1 values/);
  await assert.rejects(GridSearch.create(rows, { corners: 'tight' }), /strict, loose, any/);
  const grid = await GridSearch.create(rows);
  assert.throws(() => grid.find([9, 0], [0, 0]), /outside/);
  assert.throws(() => grid.find([0.5, 0], [0, 0]), /whole number/);
});

test('waypoint graphs', async () => {
  const nodes = [
    { id: 'a', at: [0, 0, 0] },
    { id: 'b', at: [3, 4, 0] },
    { id: 7, at: [6, 0, 0] },
  ];
  const edges = [
    { from: 'a', to: 'b' },
    { from: 'b', to: 7 },
    { from: 7, to: 'a', cost: 1, oneWay: true },
  ];
  const graph = await GraphSearch.create({ nodes, edges });
  assert.deepEqual(graph.find('a', 7), { status: 'found', cost: 10, nodes: ['a', 'b', 7], explored: [] });
  assert.equal(graph.find(7, 'a').cost, 1);
  await assert.rejects(GraphSearch.create({ nodes, edges: [{ from: 'a', to: 'z' }] }), /no node "z"/);
});

test('meshes merge within a material, and face outward', async () => {
  const bar = { size: [3, 1, 1], values: [4, 4, 9] };
  assert.equal((await mesh(bar)).quads, 14);
  assert.equal((await mesh(bar, { border: 'solid' })).quads, 0);
  assert.equal((await mesh(bar, { chunk: { first: [1, 0, 0], size: [1, 1, 1] } })).quads, 4);
  const { quads, faces, positions, indices, materials } = await mesh(bar, { greedy: true });
  assert.deepEqual([quads, faces, new Set(materials)], [10, 14, new Set([4, 9])]);
  let volume = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => positions.subarray(3 * indices[i + k]));
    for (const [x, y, z] of [
      [0, 1, 2],
      [1, 2, 0],
      [2, 0, 1],
    ])
      volume += (a[x] * (b[y] * c[z] - b[z] * c[y])) / 6;
  }
  near(volume, 3, 1e-9);
});

test('a blinker blinks', async () => {
  const life = await Life.create(
    [
      [0, 1, 0],
      [0, 1, 0],
      [0, 1, 0],
    ],
    { rule: 'B3/S23', neighbours: 8 },
  );
  assert.equal(life.step(), 3);
  assert.deepEqual([...life.cells().values], [0, 0, 0, 1, 1, 1, 0, 0, 0]);
  await assert.rejects(Life.create([[0]], { rule: 'nonsense' }), /nonsense/);
});
