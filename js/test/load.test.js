// A file of its own has loaded no module yet.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { GridSearch, setWasm, World } from 'voxway';
import { World as RuntimeWorld } from 'voxway/runtime';

const pathOf = (name) => fileURLToPath(import.meta.resolve(`voxway/${name}.wasm`));
const model = { plans: [{ walls: [[0, 0, 0]], pixel: 2 }] };

test('a module that is missing, damaged or the wrong one is named, and can be given again', async () => {
  for (const [voxway, message] of [
    ['none.wasm', /from none\.wasm: ENOENT.*setWasm\(\{ voxway \}\)/],
    [new TextEncoder().encode('<!doctype html>'), /magic word/],
    [pathOf('runtime'), /another module/],
    [7, /cannot load voxway\.wasm/],
  ]) {
    setWasm({ voxway });
    await assert.rejects(World.bake(model), { name: 'VoxwayError', message });
  }
  for (const sources of [pathOf('voxway'), new Uint8Array(), { world: '' }, undefined])
    assert.throws(() => setWasm(sources), /as in \{ voxway: url \}/);
});

test('a module is a path, bytes or compiled already', async () => {
  setWasm({
    voxway: pathOf('voxway'),
    runtime: await WebAssembly.compile(readFileSync(pathOf('runtime'))),
    grid: readFileSync(pathOf('grid')),
  });
  const baked = await World.bake(model, { worker: true });
  const world = await RuntimeWorld.fromBytes(baked.runtime().toBytes());
  assert.equal(world.route([1, 0, 1], [5, 0, 1]).status, 'found');
  assert.equal((await GridSearch.create([[2, 0, 3]])).find().cost, 2);
});
