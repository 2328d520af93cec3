// What the tests share: small scenes, the native command and a browser.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium, firefox } from 'playwright-core';
import { BoxGeometry, Group, Mesh } from 'three';

export const root = fileURLToPath(new URL('../../', import.meta.url));
export const command = join(root, 'build/release/voxway');

export function near(actual, expected, tolerance = 0.011) {
  const [a, b] = [[actual].flat(2), [expected].flat(2)];
  const close = a.length === b.length && a.every((value, i) => Math.abs(value - b[i]) <= tolerance);
  assert.ok(close, `${JSON.stringify(actual)} is not within ${tolerance} of ${JSON.stringify(expected)}`);
}

export function box(name, low, high) {
  const mesh = new Mesh(new BoxGeometry(...high.map((value, i) => value - low[i])));
  mesh.position.fromArray(high.map((value, i) => (value + low[i]) / 2));
  return Object.assign(mesh, { name });
}

/** A floor of 8 by 4 m, with a wall across it at x = 4 that is open from z = 2.6 to 3.5. */
export function doorway(wallName = 'Wall') {
  return new Group().add(
    box('Floor', [0, -0.2, 0], [8, 0, 4]),
    box(wallName, [3.9, 0, 0], [4.1, 2.5, 2.6]),
    box(wallName, [3.9, 0, 3.5], [4.1, 2.5, 4]),
  );
}

export function objText({ vertices, triangles, objects }) {
  const lines = [];
  for (let i = 0; i < vertices.length; i += 3)
    lines.push(`v ${vertices[i]} ${vertices[i + 1]} ${vertices[i + 2]}`);
  const names = new Map(objects.map(({ name, firstTriangle }) => [3 * firstTriangle, name]));
  for (let i = 0; i < triangles.length; i += 3) {
    if (names.has(i)) lines.push(`o ${names.get(i)}`);
    lines.push(`f ${triangles[i] + 1} ${triangles[i + 1] + 1} ${triangles[i + 2] + 1}`);
  }
  return lines.join('\n') + '\n';
}

/** One mesh as a text FBX file that claims `centimetres` to its unit. */
export function fbxText({ vertices, triangles }, centimetres) {
  const corners = Array.from(triangles, (vertex, i) => (i % 3 === 2 ? ~vertex : vertex));
  const array = (name, values) => [`\t\t${name}: *${values.length} {`, `\t\t\ta: ${values.join()}`, '\t\t}'];
  return [
    '; FBX 7.4.0 project file',
    ...['FBXHeaderExtension:  {', '\tFBXVersion: 7400', '}'],
    ...[
      'GlobalSettings:  {',
      '\tProperties70:  {',
      `\t\tP: "UnitScaleFactor", "double", "Number", "",${centimetres}`,
      '\t}',
      '}',
    ],
    ...['Objects:  {', '\tGeometry: 1, "Geometry::", "Mesh" {'],
    ...array('Vertices', vertices),
    ...array('PolygonVertexIndex', corners),
    ...['\t}', '\tModel: 2, "Model::Room", "Mesh" {', '\t}', '}'],
    ...['Connections:  {', '\tC: "OO",2,0', '\tC: "OO",1,2', '}', ''],
  ].join('\n');
}

/** A folder that is removed after the file's tests. Call it at the top level. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'voxway-'));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs `voxway view` until `stop()`. */
export async function startViewer(...args) {
  const server = spawn(command, ['view', ...args], { stdio: ['ignore', 'pipe', 'ignore'] });
  const stopped = once(server, 'close').then(([status]) =>
    Promise.reject(new Error(`voxway view ended with ${status}`)),
  );
  const [address] = await Promise.race([once(createInterface(server.stdout), 'line'), stopped]);
  return { address, stop: () => server.kill() };
}

const pathOf = (program) => execFileSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).trim();

/** Its driver neither taps nor reports downloads. */
export const isFirefox = process.env.VOXWAY_BROWSER === 'firefox';

/** Firefox has WebGL only in a window. Playwright 1.65 sends it a command that its ESR does not know. */
export function launchBrowser() {
  if (isFirefox) {
    return firefox.launch({
      channel: 'moz-firefox',
      executablePath: pathOf('firefox-esr'),
      headless: false,
      firefoxUserPrefs: { 'webgl.force-enabled': true, 'ui.prefersReducedMotion': 1 },
    });
  }
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? pathOf('chromium'),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
  });
}

/** A page whose console errors and exceptions gather in `page.errors`. Reduced motion starts the viewer paused. */
export async function newPage(browser, options = {}) {
  const page = await browser.newPage({
    viewport: { width: 860, height: 480 },
    reducedMotion: 'reduce',
    ...options,
  });
  page.setDefaultTimeout(90_000);
  page.errors = [];
  page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
  page.on('pageerror', (error) => page.errors.push(error.stack));
  return page;
}

/** Keeps the newest WebAssembly memory in `globalThis.wasmMemory`. It runs in Node or in a page. */
export function watchWasmMemory() {
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    if (instance.exports?.voxway_route) globalThis.wasmMemory = instance.exports.memory;
    return instance;
  };
}

/** The path of a real building that is no part of the project, and the options that skip a test if it is missing. */
export function realFile(name) {
  const path = join(root, '../shared/data', name);
  return [path, { skip: !existsSync(path) && `it needs the real file ${name}` }];
}

/** Whether any two of these boxes overlap. */
export function anyOverlap(boxes) {
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes.some((a, i) => boxes.slice(0, i).some((b) => overlap(a, b)));
}
