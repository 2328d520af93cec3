import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { World } from 'voxway';
import { command, scratchFolder, startViewer } from './support.js';

const folder = scratchFolder();
writeFileSync(join(folder, 'plan.txt'), 'S#G\n...\n');
writeFileSync(join(folder, 'private.txt'), 'not for the page');
const { address, stop } = await startViewer(join(folder, 'plan.txt'), '--pixel', '2');
const { hostname, port } = new URL(address);
after(stop);

async function statusOf(path, headers = {}) {
  const [response] = await once(get({ hostname, port, path, headers, agent: false }), 'response');
  return response.resume().statusCode;
}

test('it serves the viewer, and the model as .vxw', async () => {
  assert.equal(hostname, '127.0.0.1');
  assert.match(await (await fetch(address)).text(), /<title>voxway/);
  const { name, file, settings } = await (await fetch(`${address}model.json`)).json();
  assert.deepEqual([name, new URLSearchParams(settings).get('to')], ['plan.txt', '5,0,1']);
  const world = await World.fromBytes(await (await fetch(address + file)).arrayBuffer());
  assert.equal(world.route([1, 0, 1], [5, 0, 1]).status, 'found');
});

test('it answers a range, and idle connections do not hold it up', async () => {
  const idle = Array.from({ length: 16 }, () => connect(port, hostname));
  await Promise.all(idle.map((socket) => once(socket, 'connect')));
  const whole = await (await fetch(address)).text();
  const part = await fetch(address, { headers: { Range: 'bytes=2-8' } });
  assert.deepEqual([part.status, await part.text()], [206, whole.slice(2, 9)]);
  assert.equal(await statusOf('/', { Range: 'bytes=999999-' }), 416);
  assert.ok(idle.every((socket) => !socket.readableEnded));
  for (const socket of idle) socket.destroy();
});

test('it serves nothing else', async () => {
  for (const path of [
    '/private.txt',
    '/plan.txt',
    join(folder, 'private.txt'),
    '/../viewer/index.html',
    '/assets/',
  ]) {
    assert.equal(await statusOf(path), 404, path);
  }
});

test('it answers only to its own names', async () => {
  assert.equal(await statusOf('/model.vxw', { host: `localhost:${port}` }), 200);
  for (const host of [`other.example:${port}`, `localhost.example:${port}`, '127.0.0.1.example']) {
    assert.equal(await statusOf('/model.vxw', { host }), 403, host);
  }
});

test('a port in use and a missing model are bad input', () => {
  for (const [args, message] of [
    [['--port', port], /--port/],
    [[join(folder, 'none.obj')], /none\.obj/],
  ]) {
    const { status, stderr } = spawnSync(command, ['view', ...args], { encoding: 'utf8', timeout: 20_000 });
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});
