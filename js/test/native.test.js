// The command and the WebAssembly module each bake the same buildings, and have to give the same answers.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { World } from 'voxway';
import { building } from '../scenes/buildings.js';
import { command, near, objText, root, scratchFolder } from './support.js';

const folder = scratchFolder();
const run = (...args) => execFileSync(command, args, { cwd: folder, encoding: 'utf8', maxBuffer: 1 << 28 });

function nativeRoutes(file, queries, ...flags) {
  const rows = queries.map(({ from, to, radius }) => [...from, ...to, radius].join());
  writeFileSync(
    join(folder, 'queries.csv'),
    ['from_x,from_y,from_z,to_x,to_y,to_z,radius', ...rows].join('\n'),
  );
  return run('route', file, '--queries', 'queries.csv', '--json', ...flags)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

function assertSame(ours, theirs) {
  assert.deepEqual([ours.status, ours.why?.kind], [theirs.status, theirs.why?.kind]);
  near(ours.points, theirs.points, 1e-3);
  if (ours.status === 'found')
    near(
      [ours.length, ours.narrowest ?? 0, ours.headroom ?? 0],
      [theirs.length, theirs.narrowest ?? 0, theirs.headroom ?? 0],
      1e-3,
    );
  for (const key of Object.keys(theirs)) assert.ok(key in ours, `the result has no ${key}`);
}

for (const seed of [1, 2, 3]) {
  test(`native and WebAssembly routes agree in building ${seed}, also through .vxw files`, async () => {
    const { site, ...model } = building({
      seed,
      servers: seed === 2,
      width: 20,
      depth: 14,
      degrees: 23 * (seed - 1),
    });
    writeFileSync(join(folder, 'building.obj'), objText(model));
    const world = await World.bake(model);
    const point = (i) => world.randomPoint(site.places[0].at, i);
    const queries = Array.from({ length: 40 }, (_, i) => ({
      from: point(2 * i),
      to: point(2 * i + 1),
      radius: [0.25, 0.1, 0.35, 0.5][i % 4],
    }));
    const routes = (source, options) =>
      queries.map(({ from, to, radius }) => source.route(from, to, { radius, ...options }));
    const check = (ours, theirs) => queries.forEach((_, i) => assertSame(ours[i], theirs[i]));

    const native = nativeRoutes('building.obj', queries);
    assert.ok(native.filter(({ status }) => status === 'found').length >= 20);
    check(routes(world), native);
    check(routes(world, { smooth: true }), nativeRoutes('building.obj', queries, '--smooth'));
    run('bake', 'building.obj', '-o', 'native.vxw');
    check(routes(await World.fromBytes(readFileSync(join(folder, 'native.vxw')))), native);
    writeFileSync(join(folder, 'web.vxw'), world.toBytes());
    check(routes(world), nativeRoutes('web.vxw', queries));
  });
}

test('each module keeps to its gzipped size', () => {
  for (const [name, most] of Object.entries({
    'voxway.wasm': 425_000,
    'runtime.wasm': 180_000,
    'grid.wasm': 75_000,
  })) {
    const { length } = gzipSync(readFileSync(join(root, 'dist', name)));
    assert.ok(length <= most, `${name} is ${length} bytes`);
  }
});
