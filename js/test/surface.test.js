// What is exported is kept for ever, so a name is added here on purpose, and to the manual.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as core from 'voxway';
import * as three from 'voxway/three';
import { root } from './support.js';

test('the package exports these names and no other', () => {
  assert.deepEqual(Object.keys(core), [
    'Crowd',
    'GraphSearch',
    'GridSearch',
    'Life',
    'VoxwayError',
    'World',
    'audit',
    'mesh',
    'randomGrid',
    'setWasm',
  ]);
  assert.deepEqual(
    Object.keys(three).filter((name) => !(name in core)),
    [
      'BlockedOverlay',
      'Character',
      'ClearanceOverlay',
      'CrowdInstances',
      'FloorOverlay',
      'RouteCurve',
      'RouteLine',
      'RouteRibbon',
      'RouteTube',
      'Walker',
      'modelFromObject3D',
    ],
  );
});

test('the manual names each export, and each method of a world, a query, a search and Life', async () => {
  const query = (await core.World.bake({ plans: [{ walls: [[0]] }] })).query();
  const manual = readFileSync(join(root, 'docs/javascript.md'), 'utf8');
  const methods = [
    core.World,
    three.World,
    core.Crowd,
    core.GridSearch,
    core.GraphSearch,
    core.Life,
    query.constructor,
  ]
    .flatMap((type) => [type, type.prototype].flatMap(Object.getOwnPropertyNames))
    .filter((name) => !['constructor', 'length', 'name', 'prototype'].includes(name));
  const missing = [...Object.keys(three), ...methods].filter(
    (name) => !new RegExp(`[\`.]${name}\\b`).test(manual),
  );
  assert.deepEqual(missing, []);
});
