// A file of its own has an engine of its own, whose heap no other test has left in pieces.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'voxway';
import { building } from '../scenes/buildings.js';
import { watchWasmMemory } from './support.js';

watchWasmMemory();
const memory = () => globalThis.wasmMemory.buffer.byteLength;

test('dispose frees the memory, and later use throws', async () => {
  const model = building({ width: 14, depth: 12 });
  const first = await World.bake(model);
  first.dispose();
  const before = memory();
  for (let i = 0; i < 60; i++) (await World.bake(model)).dispose();
  assert.equal(memory(), before);
  for (let i = 0; i < 30; i++) await World.bake(model);
  assert.ok(memory() > before, 'half as many worlds that are kept do not fit');
  first.dispose();
  assert.throws(() => first.route([1, 0, 1], [7, 0, 1]), /disposed/);
});
