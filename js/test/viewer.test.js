// The viewer in headless Chromium, used as a person would use it.
import assert from 'node:assert/strict';
import { after, afterEach, test } from 'node:test';
import { PLYExporter } from 'three/addons/exporters/PLYExporter.js';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { modelFromObject3D, World } from 'voxway/three';
import {
  box,
  doorway,
  fbxText,
  launchBrowser,
  near,
  newPage,
  objText,
  startViewer,
  watchWasmMemory,
} from './support.js';
import { userOf } from './viewer-user.js';

const { address, stop } = await startViewer();
after(stop);
const browser = await launchBrowser();
after(() => browser.close());
let page = await newPage(browser);
afterEach(() => assert.deepEqual(page.errors.splice(0), []));

const { says, route, path, frame, openFile, pixelOf, click, drag } = userOf(() => page);

test('it opens on a route between the storeys, which is walked', async () => {
  await page.addInitScript(watchWasmMemory);
  await page.goto(address);
  await says('Route found');
  const { points } = await route();
  near([points[0][1], points.at(-1)[1]], [0, 3.2]);
  assert.ok((await page.locator('#directions li').count()) >= 3);
  await page.uncheck('[name=paused]');
  await page.waitForFunction(() => viewer.scene().journey.walker.distance > 0.2);
  await page.check('[name=paused]');
});

test('500 reroutes leave the renderer and the WebAssembly heap as they were', async () => {
  // Each route is drawn, and so uploaded, but alone: the building is slow in software.
  const reroute = (count) =>
    page.evaluate((count) => {
      const { renderer, camera } = viewer.stage;
      const ribbon = viewer.scene().journey.children.find((child) => child.drawn?.visible);
      renderer.setScissorTest(true);
      renderer.setScissor(0, 0, 1, 1);
      for (let i = 0; i < count; i++) {
        viewer.scene().changed('random');
        renderer.render(ribbon, camera);
      }
      renderer.render(viewer.scene().journey, camera);
      renderer.setScissorTest(false);
      return { ...renderer.info.memory, heap: wasmMemory.buffer.byteLength };
    }, count);
  const before = await reroute(20);
  assert.deepEqual(await reroute(500), before);
});

test('a door in the way is marked, and can be picked and made passable', async () => {
  await page.selectOption('[name=from]', 'Reception');
  await page.selectOption('[name=to]', 'Servers A0-01');
  await says(/No route.*0\.20 m/);
  const { why } = await route();
  const sphere = await page.evaluate(() => viewer.scene().journey.obstacle.position.toArray());
  assert.deepEqual(sphere, why.at);
  await frame();
  await click([why.at[0] - 0.6, 1.6, why.at[2] + 0.05]);
  await says('(Door A0-01)');
  await page.getByRole('button', { name: 'Make “Door A0-01” passable' }).click();
  await says('Route found');
});

test('a wheelchair takes the lift, and the address shares that', async () => {
  await page.selectOption('[name=from]', 'Reception');
  await page.selectOption('[name=to]', 'Server room');
  await page.check('[value=wheelchair]');
  await page.waitForFunction(
    () => viewer.scene().route.links.length === 1 && location.hash.includes('agent=wheelchair'),
  );
  const shared = await route();
  await page.reload();
  await says('Route found');
  near((await route()).points, shared.points, 1e-6);
  await page.check('[value=person]');
});

test('an unknown scene is named', async () => {
  await page.waitForFunction(() => location.hash.includes('agent=person'));
  await page.evaluate(() => (location.hash = 'scene=attic'));
  await says('no scene “attic”');
});

test('a file that cannot be read leaves the scene', async () => {
  await page.waitForFunction(() => location.hash.includes('agent=person'));
  await openFile('<img src=x onerror=alert(1)>.glb', 'not a model');
  await says('Cannot open <img src=x');
  assert.equal(await page.locator('#status img').count(), 0);
  assert.equal((await route()).status, 'found');
});

test('clicks set the ends, a drag moves one, and an orbit or a wall does not', async () => {
  const scene = doorway('<b>Wall</b>').add(box('Shelf', [5.5, 0, 0], [6, 1, 0.3]));
  await openFile('room.OBJ', objText(modelFromObject3D(scene)));
  await page.waitForFunction(() => viewer.scene().bounds.max.x === 8);
  await page.evaluate(() => viewer.scene().setEnds({}));
  await click([1, 0, 1]);
  await says('for the goal');
  await click([4, 0.5, 2.6]);
  await says('That is a wall or the side of something (<b>Wall</b>)');
  await click([7, 0, 1.5]);
  await says('Route found');
  const { points } = await route();
  near(
    [points[0], points.at(-1)],
    [
      [1, 0, 1],
      [7, 0, 1.5],
    ],
    0.05,
  );
  assert.ok(points.some(([x, , z]) => Math.abs(x - 4) < 0.3 && z > 2.84));

  await drag([7, 0, 1.5], [6, 0, 3]);
  near((await route()).points.at(-1), [6, 0, 3], 0.15);
  const dragged = await route();
  await drag([2.5, 0, 3.5], [2, 0, 3.5]);
  assert.deepEqual(await route(), dragged);

  await page.fill('[name=radius]', '0.5');
  await says(/No route.*0\.90 m/);
  await page.fill('[name=radius]', '0.25');
  await click([2, 0, 3]);
  await says('for the goal');
});

test('the obstacle, the overlays and the drone', async () => {
  await page.evaluate(() => viewer.scene().setEnds({ from: [1, 0, 1], to: [7, 0, 1] }));
  await page.check('[name=obstacle]');
  await says(/No route.*Obstacle/);
  await drag(
    await page.evaluate(() =>
      viewer
        .scene()
        .crate.position.toArray()
        .map((v, i) => v + (i === 1 ? 0.1 : 0)),
    ),
    [1, 0.1, 3.3],
  );
  await says('Route found');
  for (const name of ['floor', 'clearance', 'blocked']) await page.check(`[name=${name}]`);
  await page.locator('#labels', { hasText: 'cell (0, 0)' }).waitFor();
  for (const name of ['floor', 'clearance', 'blocked']) await page.uncheck(`[name=${name}]`);
  await page.check('[value=drone]');
  await page.waitForFunction(() => viewer.scene().route?.points[0]?.[1] > 1);
});

test('STL, PLY and FBX files open at their true size', async () => {
  await page.check('[value=person]');
  const scene = doorway();
  scene.updateMatrixWorld();
  const files = {
    'room.stl': new STLExporter().parse(scene, { binary: true }).buffer,
    'room.ply': new PLYExporter().parse(scene, null),
    'room.fbx': fbxText(modelFromObject3D(scene), 100),
  };
  for (const [name, content] of Object.entries(files)) {
    await openFile(name, content);
    await page.locator('[name=scene] :checked', { hasText: name }).waitFor({ state: 'attached' });
    await page.evaluate(() => viewer.scene().setEnds({ from: [1, 0, 1], to: [7, 0, 1] }));
    near((await route()).narrowest, 0.9);
  }
});

test('a file with nothing to walk on says why', async () => {
  const cloud =
    'ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n';
  await openFile('cloud.ply', `${cloud}end_header\n0 0 0\n4 0 0\n0 0 4\n`);
  await says('it has no faces');
  await openFile('cut.stl', 'solid');
  await says('is no STL file');
  await openFile('tiny.fbx', fbxText(modelFromObject3D(doorway()), 1));
  await says('model of 0.08 × 0.027 × 0.04 m');
});

test('no label of a crowded floor covers another', async () => {
  const places = Array.from({ length: 60 }, (_, i) => ({
    name: `Desk ${i}`,
    at: [0.5 + (i % 10) / 3, 0, 0.5 + Math.floor(i / 10) / 2],
  }));
  await openFile(
    'desks.vxw',
    (await World.bake({ ...modelFromObject3D(doorway()), site: { places } })).toBytes(),
  );
  await says('Route found');
  await page.check('[name=places]');
  await frame();
  const boxes = await page
    .locator('#labels div:visible')
    .evaluateAll((labels) => labels.map((label) => label.getBoundingClientRect().toJSON()));
  assert.ok(boxes.length > 3 && boxes.length < 60, `${boxes.length} labels`);
  const covers = (a, b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.ok(!boxes.some((a) => boxes.some((b) => covers(a, b))));
});

test('a CSV layout may have a title and margins, but no empty cell', async () => {
  await openFile('plan.csv', '\ufeff"Floor 2";;;\r\n\r\n;2;1;3;\r\n;"0";0;0;\r\n');
  await says('Path found');
  assert.equal((await path()).cost, 4);
  await openFile('holes.csv', '2,,1,3\n0,0,,0\n');
  await says('row 1, column 2 is empty');
});

test('a layout can be searched and painted', async () => {
  await openFile('layout.json', '[[2,0,0,0,3],[0,0,0,0,0],[0,0,0,0,0]]');
  await says('Path found');
  assert.equal((await path()).cost, 4);
  const explored = (await path()).explored.length;
  await page.check('[value=dijkstra]');
  assert.ok((await path()).explored.length > explored);
  await page.uncheck('[name=diagonals]');
  await page.check('[value=weight]');
  await click([2.5, 0, 0.5]);
  assert.equal((await path()).cost, 6);
  await page.check('[value=wall]');
  for (const z of [0.5, 1.5, 2.5]) await click([2.5, 0, z]);
  await says('No path');
  await page.check('[value=ends]');
  await click([2.5, 1, 1.5]);
  await says('That is a wall, at column 2, row 1');
});

test('the maze and Life', async () => {
  await page.selectOption('[name=scene]', 'maze');
  await page.waitForFunction(() => viewer.scene().kind === 'maze' && viewer.scene().path?.status === 'found');
  await page.selectOption('[name=scene]', 'life');
  await page.click('[name=step]');
  await page.locator('#figures', { hasText: 'Generation 1' }).waitFor();
  const triangles = async () => (
    await frame(),
    page.evaluate(() => viewer.stage.renderer.info.render.triangles)
  );
  const whole = await triangles();
  await page.locator('[name=slice]').press('Home');
  assert.ok((await triangles()) < whole / 4);
});

test('on a phone it fits, and taps make a path', async () => {
  await page.close();
  page = await newPage(browser, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  await page.goto(`${address}#scene=layout`);
  await says('Path found');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  for (const point of [
    [10.5, 0, 1.5],
    [12.5, 0, 8.5],
  ])
    await page.touchscreen.tap(...(await pixelOf(point)));
  const { cells } = await path();
  assert.deepEqual(
    [cells[0], cells.at(-1)],
    [
      [10, 1, 0],
      [12, 8, 0],
    ],
  );
});
