// The viewer on files as people have them: in other units, damaged, spread out, and with slow questions.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, test } from 'node:test';
import { Box3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { modelFromObject3D, World } from 'voxway/three';
import {
  anyOverlap,
  box,
  command,
  doorway,
  launchBrowser,
  near,
  newPage,
  objText,
  root,
  scratchFolder,
  startViewer,
} from './support.js';
import { museum } from './venue.js';
import { userOf } from './viewer-user.js';

const folder = scratchFolder();
const { address, stop } = await startViewer();
after(stop);
const browser = await launchBrowser();
after(() => browser.close());
const page = await newPage(browser, { viewport: { width: 760, height: 420 }, hasTouch: true });
afterEach(() => assert.deepEqual(page.errors.splice(0), []));

const { enter, says, route, frame, openFile, pixelOf } = userOf(() => page);
const sample = (name) => readFileSync(join(root, 'tests/readers/samples', name));
const ends = (from, to) => page.evaluate((ends) => viewer.scene().setEnds(ends), { from, to });
const inAddress = (text) => page.waitForFunction((text) => location.hash.includes(text), text);
const pins = () =>
  page.evaluate(() => Object.values(viewer.scene().journey.pins).map(({ position }) => position.toArray()));
const boxesOf = (selector) =>
  page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));

async function open(name, content) {
  await openFile(name, content);
  await inAddress(`file=${name}`);
}

async function saved(kind) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.click(`[name=save-${kind}]`)]);
  return readFileSync(await download.path());
}

function commandSays(verb, name, content, ...flags) {
  writeFileSync(join(folder, name), content);
  return JSON.parse(execFileSync(command, [verb, join(folder, name), '--json', ...flags], { stdio: 'pipe' }));
}

/** Two rooms under a slab, with a door between them that is too narrow for a wheelchair. */
const house = doorway().add(
  box('Wall', [3.9, 0, 2.6], [4.1, 2.5, 2.8]),
  box('Desk:1525 x 762mm:1525 x 762mm:167433', [1.5, 0, 0.4], [2.7, 0.75, 1.4]),
  box('Upper floor', [0, 2.8, 0], [8, 3, 4]),
);
const room = (x) => [x, 0, 0, x + 3.9, 0, 0, x + 3.9, 0, 4, x, 0, 0, x + 3.9, 0, 4, x, 0, 4];
const site = {
  floors: [0, 3].map((elevation, i) => ({ name: `Level ${i}`, elevation })),
  places: [
    { name: 'West', at: [1, 0, 3], room: room(0) },
    { name: 'Beside the door', at: [4, -1, 3.15] },
    { name: 'East', at: [7, 0, 3], room: room(4.1) },
  ],
  exits: [[0.6, 0, 3.4]],
};
const houseBytes = (await World.bake({ ...modelFromObject3D(house), site })).toBytes();

test('Diagonals and a rule of Life are the same after a reload', async () => {
  await page.goto(`${address}#scene=layout`);
  await page.uncheck('[name=diagonals]');
  await inAddress('diagonals=0');
  const before = await page.evaluate(() => viewer.scene().path.cost);
  await page.reload();
  await says('Path found');
  assert.deepEqual(
    [await page.isChecked('[name=diagonals]'), await page.evaluate(() => viewer.scene().path.cost)],
    [false, before],
  );
  await page.selectOption('[name=scene]', 'life');
  await inAddress('life');
  await page.fill('[name=rule]', 'B5/S45');
  await inAddress('B5');
  await page.reload();
  await says('3D Life');
  assert.deepEqual(
    [await page.inputValue('[name=rule]'), await page.inputValue('[name=density]')],
    ['B5/S45', '0.17'],
  );
});

test('a damaged file gets its cause in plain words', async () => {
  const draco = Buffer.from(sample('draco.glb'));
  draco.fill(255, draco.lastIndexOf('DRACO') + 8);
  for (const [name, content, cause] of [
    ['draco.glb', draco, 'it is damaged, or is no glTF file. Export it again'],
    ['cut.gltf', sample('room.gltf').subarray(0, 200), 'it is damaged, or is no glTF file. Export it again'],
    [
      'text.obj',
      'v 1 2 3\nv 1 2',
      'there are no faces in it. It is damaged, or is no OBJ mesh: export it again',
    ],
    ['cut.zip', museum().subarray(0, 300), 'the ZIP archive is damaged or has a password. Get it again'],
    [
      'cut.ifczip',
      sample('house.ifczip').subarray(0, 300),
      'the ZIP archive is damaged or has a password. Get it again',
    ],
  ]) {
    await openFile(name, content);
    await says(`Cannot open ${name}`);
    assert.equal(await page.textContent('#message'), `Cannot open ${name}: ${cause}`);
  }
  // The decoder also writes to the console.
  page.errors = page.errors.filter((error) => !error.includes('DRACOLoader'));
});

test('a building in millimetres is not baked until it has its unit, and the markers stay when that changes', async () => {
  const scene = doorway();
  scene.scale.setScalar(1000);
  await open('mm.obj', objText(modelFromObject3D(scene)));
  await says('in millimetres, 0.001');
  assert.equal(await page.evaluate(() => viewer.scene().baked), undefined);
  await enter('unit', '0.001');
  await says('Route found');
  await ends([1, 0, 1], [3, 0, 1]);
  await enter('unit', '0.002');
  await inAddress('unit=0.002');
  near(await pins(), [
    [2, 0, 2],
    [6, 0, 2],
  ]);
  await enter('apart', '3');
  await inAddress('unit=0.0015');
  near(await pins(), [
    [1.5, 0, 1.5],
    [4.5, 0, 1.5],
  ]);
});

test('a plan with no scale shows no length, whatever Thin or a lone marker say', async () => {
  const png = await page.evaluate(async () => {
    const pen = new OffscreenCanvas(200, 120).getContext('2d');
    pen.fillRect(100, 0, 8, 60);
    return [...new Uint8Array(await (await pen.canvas.convertToBlob()).arrayBuffer())];
  });
  await open('plan.png', png);
  await ends([1, 0, 1]);
  await enter('apart', '5');
  await says('needs both markers');
  await ends([1, 0, 1], [4, 0, 1]);
  await enter('thin', '0.1');
  await inAddress('thin=0.1');
  near(await pins(), [
    [1, 0, 1],
    [4, 0, 1],
  ]);
  await ends([1, 0, 1], [4, 0, 2]);
  assert.equal((await route()).status, 'found');
  assert.match(await page.textContent('#message'), /no scale/);
  assert.match(await page.textContent('#warning'), /no scale/);
  assert.doesNotMatch(await page.textContent('#figures'), /Length/);
});

test('DXF and IMDF open as in the command, by a reader that is loaded only then', async () => {
  const modules = [];
  page.context().on('request', (request) => /plans.*wasm/.test(request.url()) && modules.push(request.url()));
  await page.reload();
  await says('again');
  assert.equal(modules.length, 0);
  for (const [name, content] of [
    ['flat.dxf', sample('flat.dxf')],
    ['museum.zip', museum({ annexe: 400 })],
  ]) {
    await open(name, content);
    const expected = commandSays('info', name, content);
    const { site, floorArea } = await page.evaluate(() => {
      const { world } = viewer.scene().baked;
      return { site: world.model().site, floorArea: world.info().floorArea };
    });
    for (const part of ['places', 'doors'])
      assert.deepEqual(
        site[part].map(({ id, name }) => [id, name]),
        expected[part].map(({ id, name }) => [id, name]),
      );
    near(floorArea, expected.floor_area);
  }
  assert.ok(modules.length > 0);
});

test('on a campus the route fills the view, and labels are distinct', async () => {
  const [[west], [east]] = await Promise.all([pixelOf([0, 0, 0]), pixelOf([40, 0, 0])]);
  assert.ok(east - west > 150, `the museum is ${east - west} pixels wide`);
  await page.check('[name=places]');
  await page.check('[name=storey][value="0"]');
  await frame();
  for (const selector of ['#labels div', '[name=to] option']) {
    const texts = await page.locator(selector).allTextContents();
    assert.deepEqual([texts.length > 4, [...new Set(texts)]], [true, texts]);
  }
});

test("the route of a bed or a drone is found off the page's thread, and a drone flies as in the command", async () => {
  await open('house.vxw', houseBytes);
  for (const body of ['bed', 'drone']) {
    await page.check(`[value=${body}]`);
    await inAddress(`agent=${body}`);
    const atOnce = await page.evaluate(() => {
      viewer.scene().setEnds({ from: 'West', to: 'East' });
      return [viewer.scene().route, document.getElementById('message').textContent];
    });
    assert.deepEqual(atOnce, [undefined, 'Looking for a route…']);
    await says(/Route found|No route/);
  }
  const flight = commandSays(
    'route',
    'house.vxw',
    houseBytes,
    '--from=West',
    '--to=East',
    '--fly',
    '--radius=0.2',
    '--smooth',
  );
  near((await route()).points, flight.points);
  assert.deepEqual(await page.evaluate(() => viewer.scene().baked.world.zones()), []);
});

test('the mark of no route comes into view, clear of labels', async () => {
  await page.evaluate(() =>
    [viewer.stage.camera.position, viewer.stage.orbit.target].forEach((point) => (point.x += 30)),
  );
  await page.check('[value=wheelchair]');
  await says(/No route.*wide/);
  await frame();
  const [[mark], [view], others] = await Promise.all(
    ['#labels .mark', '#view', '#labels div:visible, #status'].map(boxesOf),
  );
  assert.ok(
    mark.left > view.left && mark.right < view.right && mark.top > view.top && mark.bottom < view.bottom,
  );
  assert.ok(others.length > 1 && others.every((other) => !anyOverlap([mark, other])));
});

test('a finding names its rooms, and a click shows them from under the floor above', async () => {
  await page.check('[name=storey][value=all]');
  await page.check('[name=audit]');
  await page.locator('#findings button', { hasText: /wheelchair.*East/ }).click();
  await frame();
  assert.ok((await page.evaluate(() => viewer.scene().view.mesh.cut.constant)) < 2.8);
  const [view] = await boxesOf('#view');
  for (const corner of [
    [4, 0, 3],
    [8, 0, 0],
    [8, 0, 4],
  ]) {
    const [x, y] = await pixelOf(corner);
    assert.ok(x > view.left && x < view.right && y > view.top && y < view.bottom);
  }
  await page.uncheck('[name=audit]');
  await page.check('[name=storey][value=auto]');
});

test('the cut that rises with a walker never meets the slab above', async () => {
  const cuts = await page.evaluate(() =>
    Array.from({ length: 20 }, (_, i) => viewer.scene().view.storeys.chosen(i / 10).cut),
  );
  assert.ok(
    cuts.every((cut, i) => cut > i / 10 && cut < 2.5),
    `${cuts}`,
  );
});

test('Smooth and the obstacle outlast a reload and a saved file', async () => {
  await page.check('[value=person]');
  await inAddress('agent=person');
  await page.uncheck('[name=smooth]');
  await ends([4.8, 0, 2], [7.6, 0, 2]);
  await page.check('[name=obstacle]');
  await inAddress('crate=');
  const [before, bytes] = [await route(), await saved('vxw')];
  assert.ok(before.length > 3);
  near((await World.fromBytes(bytes)).route([4.8, 0, 2], [7.6, 0, 2]).length, before.length);
  await page.reload();
  await says('again');
  await openFile('house.vxw', houseBytes);
  await says('Route found');
  assert.equal(await page.isChecked('[name=smooth]'), false);
  await open('saved.vxw', bytes);
  await page.uncheck('[name=smooth]');
  await ends([4.8, 0, 2], [7.6, 0, 2]);
  near((await route()).length, before.length);
});

test('a saved picture has a background and names', async () => {
  const pixels = async (spot) =>
    page.evaluate(
      async ([bytes, [x, y, width, height]]) => {
        const picture = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
        const pen = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
        pen.drawImage(picture, 0, 0);
        return [...pen.getImageData(x, y, width, height).data];
      },
      [[...(await saved('png'))], spot],
    );
  await page.check('[name=places]');
  await frame();
  const [[label], [view]] = await Promise.all(['#labels div:visible', '#view'].map(boxesOf));
  const spot = [label.x - view.x, label.y, label.width, label.height];
  const named = await pixels(spot);
  await page.uncheck('[name=places]');
  await frame();
  assert.notDeepEqual(await pixels(spot), named);
  assert.equal((await pixels([0, 0, 1, 1]))[3], 255);
});

test('on a phone, a tap on furniture gets a short message that closes', async () => {
  await page.check('[name=storey][value="0"]');
  await page.setViewportSize({ width: 360, height: 640 });
  await page.click('[name=reset]');
  await frame();
  // The test, and not the clock, ends a long wait.
  await page.evaluate(() => {
    const wait = setTimeout;
    globalThis.setTimeout = (then, time) =>
      time > 5000 ? void (globalThis.timeIsUp = then) : wait(then, time);
  });
  // Two taps on one spot would be a double click.
  for (const [x, close] of [
    [1.6, () => page.tap('#close')],
    [2.6, () => page.evaluate(() => timeIsUp())],
  ]) {
    await page.touchscreen.tap(...(await pixelOf([x, 0.75, 0.9])));
    await says('That is the top of something (Desk).');
    const [[message], [view]] = await Promise.all(['#status', '#view'].map(boxesOf));
    assert.ok(message.height < view.height / 4);
    await close();
    await says('Route found');
  }
});

test('a route in a model with Z up is saved as a GLB with Y up', async () => {
  const flat = modelFromObject3D(doorway().rotateX(Math.PI / 2));
  await open('z.vxw', (await World.bake({ ...flat, up: 'z' })).toBytes());
  await ends([1, 0, 1], [1, 0, 3]);
  const { scene } = await new GLTFLoader().parseAsync(Uint8Array.from(await saved('glb')).buffer, '');
  const { min, max } = new Box3().setFromObject(scene);
  near(
    [min.toArray(), max.toArray()],
    [
      [1, 0, 1],
      [1, 0, 3],
    ],
    0.15,
  );
});
