// What a new user of the viewer could trip over, at the sizes of a desktop and of a phone.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, describe, test } from 'node:test';
import { modelFromObject3D, World } from 'voxway/three';
import {
  box,
  command,
  doorway,
  isFirefox,
  launchBrowser,
  near,
  newPage,
  objText,
  root,
  startViewer,
} from './support.js';
import { userOf } from './viewer-user.js';

const { address, stop } = await startViewer();
after(stop);
const browser = await launchBrowser();
after(() => browser.close());

/** Two rooms with a shut door between them and a desk in one, and a stair to a deck over the other. */
const house = doorway().add(
  box('Door', [3.95, 0, 2.6], [4.05, 2.1, 3.5]),
  box('Desk', [1.5, 0, 1.5], [2.7, 0.75, 2.5]),
  box('Deck floor', [6.4, 2.3, 0], [8, 2.4, 1.2]),
);
for (let i = 0; i < 10; i++)
  house.add(box('Stairs', [4.4 + 0.2 * i, 0, 0], [4.6 + 0.2 * i, 0.22 * (i + 1), 1.2]));
const room = (x) => [x, 0, 0, x + 3.9, 0, 0, x + 3.9, 0, 4, x, 0, 0, x + 3.9, 0, 4, x, 0, 4];
const site = {
  floors: [
    { name: 'Ground', elevation: 0 },
    { name: 'Deck', elevation: 2.4 },
  ],
  places: [
    { name: 'West', at: [0.8, 0, 3], room: room(0) },
    { name: 'Loft', at: [7.3, 2.4, 0.6] },
    { name: 'East', number: '2', at: [7, 0, 3], room: room(4.1) },
  ],
  exits: [[0.4, 0, 3.4]],
};
const houseBytes = (await World.bake({ ...modelFromObject3D(house), site })).toBytes();

for (const [size, options] of Object.entries({
  desktop: {},
  phone: { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true },
})) {
  describe(size, () => {
    let page;
    const { enter, says, route, path, frame, openFile, pixelOf, click } = userOf(() => page);
    const tap = async (point) =>
      options.hasTouch && !isFirefox ? page.touchscreen.tap(...(await pixelOf(point))) : click(point);
    const ends = (from, to) => page.evaluate((ends) => viewer.scene().setEnds(ends), { from, to });
    const inAddress = (text) => page.waitForFunction((text) => location.hash.includes(text), text);
    const opened = (name) => inAddress(`file=${name}`);
    before(async () => (page = await newPage(browser, options)));
    afterEach(() => assert.deepEqual(page.errors.splice(0), []));
    after(() => page.close());

    test('an address with a wrong value says so', async () => {
      await page.goto(`${address}#scene=layout&from=99,0,0`);
      await says('from “99,0,0”');
    });

    test('a painted wall has no gaps, and is kept; a click on its top paints nothing', async () => {
      await page.check('[value=wall]');
      await page.mouse.move(...(await pixelOf([1.5, 0, 7.5])));
      await page.mouse.down();
      await page.mouse.move(...(await pixelOf([5.5, 0, 8.5])));
      await page.mouse.up();
      const painted = () => page.evaluate(() => viewer.scene().address().paint);
      const wall = await painted();
      assert.equal(wall.split('_').length, 6);
      await tap([5.5, 1, 8.5]);
      await page.selectOption('[name=scene]', 'life');
      await inAddress('life');
      await page.selectOption('[name=scene]', 'layout');
      await inAddress('paint');
      await page.reload();
      await says(/Path found|No path/);
      assert.equal(await painted(), wall);
    });

    test('Manhattan with diagonals has a note, and each suggested rule lives', async () => {
      await page.selectOption('[name=heuristic]', 'manhattan');
      assert.equal((await path()).status, 'found');
      await says('may be longer');
      await page.selectOption('[name=scene]', 'life');
      await inAddress('life');
      for (const rule of ['B3/S45', 'B5/S45', 'B6/S567']) {
        await page.fill('[name=rule]', rule);
        await frame();
        assert.ok(
          await page.evaluate(() => Array.from({ length: 10 }, () => viewer.scene().life.step()).at(-1) > 0),
          rule,
        );
      }
    });

    test('a broken GLB is explained', async () => {
      for (const [content, words] of [
        ['', 'is empty'],
        ['<!doctype html>', 'web page'],
        ['glTF\x02\0\0\0\x70\0\0\0', 'cut short'],
      ]) {
        await openFile('a.glb', content);
        await says(words);
      }
    });

    test('a model on its side or in centimetres can be put right', async () => {
      const scene = doorway().rotateX(Math.PI / 2);
      scene.scale.setScalar(100);
      await openFile('side.obj', objText(modelFromObject3D(scene)));
      await says('on its side');
      await page.selectOption('[name=up]', 'z');
      await says('centimetres');
      await enter('unit', '0.01');
      await says('Route found');
      near(await page.evaluate(() => viewer.scene().bounds.max.toArray()), [8, 2.5, 4]);
    });

    test('a picture of a plan gets its scale from two markers', async () => {
      await openFile('plan.png', readFileSync(join(root, 'tests/readers/samples/wall-rgb.png')));
      await says('no scale');
      await enter('unit', '1');
      await inAddress('unit=1&');
      await ends([0.5, 0, 0.5], [0.5, 0, 1.5]);
      await enter('apart', '3');
      await inAddress('unit=3&');
    });

    test('thin strokes can be left out of a plan', async () => {
      const png = await page.evaluate(async () => {
        const pen = new OffscreenCanvas(200, 120).getContext('2d');
        pen.fillRect(100, 0, 8, 60);
        pen.fillRect(103, 60, 1, 60);
        return [...new Uint8Array(await (await pen.canvas.convertToBlob()).arrayBuffer())];
      });
      await openFile('swing.png', Buffer.from(png));
      await opened('swing.png');
      await ends([1, 0, 1], [4, 0, 1]);
      await says('No route');
      await enter('thin', '0.1');
      await inAddress('thin=0.1');
      await ends([1, 0, 1], [4, 0, 1]);
      assert.ok((await route()).points.some((point) => point[2] > 1.7));
    });

    test('IFC opens with the rooms and doors that the command finds, and a cut file is explained', async () => {
      const sample = join(root, 'tests/readers/samples/house.ifczip');
      await openFile('cut.ifc', 'ISO-10303-21;\nHEADER;');
      await says('cut short');
      await openFile('house.ifczip', readFileSync(sample));
      await opened('house.ifczip');
      const { places, doors } = JSON.parse(execFileSync(command, ['info', sample, '--json']));
      assert.ok(places.length > 0);
      const listed = (await page.locator('[name=to] option').allTextContents()).join();
      for (const { name } of places) assert.ok(listed.includes(name), name);
      const shown = await page.evaluate(() => viewer.scene().baked.world.model().site.doors);
      const figures = ({ id, width, exit }) => [id, width.toFixed(4), exit];
      assert.ok(doors.length > 0);
      assert.deepEqual(shown.map(figures), doors.map(figures));
      const status = await page.evaluate(() => viewer.scene().baked.world.route('exit', 'Küche').status);
      assert.equal(status, 'found');
    });

    test('a double click is one click, and a desk top is no floor', async () => {
      await openFile('house.vxw', houseBytes);
      await opened('house.vxw');
      assert.deepEqual(await page.locator('[name=to] option').allTextContents(), [
        'A point on the floor',
        'East 2 · Ground',
        'Loft · Deck',
        'West · Ground',
      ]);
      await ends();
      await page.check('[name=storey][value="0"]');
      await frame();
      await page.mouse.dblclick(...(await pixelOf([3.2, 0, 3.5])));
      await says('for the goal');
      await tap([2.1, 0.75, 2]);
      await says('top of something (Desk)');
    });

    test('an opened door and the crate come back with the file, and the focus stays', async () => {
      await ends('West', 'East');
      await page.getByRole('button', { name: 'Make “Door” passable' }).press('Enter');
      await says('Route found');
      assert.equal(await page.evaluate(() => document.activeElement.id), 'canvas');
      await page.evaluate(() => viewer.scene().setEnds({ from: [4.8, 0, 2.6], to: [7.6, 0, 2.6] }));
      await page.check('[name=obstacle]');
      await inAddress('crate=');
      const before = await route();
      await page.reload();
      await says('Open “house.vxw” again');
      await openFile('house.vxw', houseBytes);
      await says('Route found');
      near((await route()).points, before.points);
      await page.getByRole('button', { name: 'Make “Door” solid again' }).waitFor();
      await page.uncheck('[name=obstacle]');
    });

    test('a stair is not offered as passable, and a failed bake keeps the last agent', async () => {
      await ends('East', 'Loft');
      await page.check('[value=wheelchair]');
      await says(/No route.*Stairs/);
      assert.ok(await page.locator('#action').isHidden());
      await page.evaluate(() => {
        const working = Worker;
        globalThis.Worker = function () {
          globalThis.Worker = working;
          throw new Error('no memory');
        };
      });
      await page.click('[value=person]');
      await says('the bake failed');
      assert.ok(await page.isChecked('[value=wheelchair]'));
    });

    test('all storeys show the labels of the top one', async () => {
      await page.check('[name=places]');
      await page.check('[name=storey][value=all]');
      await frame();
      assert.deepEqual(await page.locator('#labels div').allTextContents(), ['Loft']);
    });

    test('a bed turns along its headings', async () => {
      await ends([5.3, 0, 2.6], [6.8, 0, 2.6]);
      await page.check('[value=bed]');
      await page.waitForFunction(() => viewer.scene().route?.headings);
      await page.check('[value=person]');
      await page.waitForFunction(() => viewer.scene().route && !viewer.scene().route.headings);
    });

    test('at the end of a walk the button says Play, and then the keys move the agent', async () => {
      await page.uncheck('[name=paused]');
      await page.locator('#play', { hasText: 'Play' }).waitFor();
      await page.check('[name=drive]');
      await page.keyboard.down('a');
      await page.waitForFunction(() => viewer.scene().hero.position.x < 6);
      await page.keyboard.up('a');
      await page.uncheck('[name=drive]');
    });

    test('a crowd evacuates, and a finding can be visited', async () => {
      await page.fill('[name=crowd]', '10');
      await page.check('[name=density-map]');
      await page.click('[name=evacuate]');
      await page.evaluate(() => Array.from({ length: 300 }, () => viewer.scene().update(0.2)));
      await page.locator('#clock', { hasText: '10 of 10 are out' }).waitFor();
      await page.getByRole('button', { name: 'Make “Door” solid again' }).click();
      await page.check('[name=audit]');
      await page.locator('#findings button', { hasText: /on foot.*East 2/ }).click();
      const [mark, finding] = await page.evaluate(() => {
        const { journey, audit } = viewer.scene();
        return [journey.obstacle.position.toArray(), audit.result.findings[0].at];
      });
      near(mark, finding);
    });

    test('the route and the bake can be saved', { skip: isFirefox }, async () => {
      await ends([5, 0, 3], [7, 0, 3]);
      const saved = async (kind) => {
        const [download] = await Promise.all([
          page.waitForEvent('download'),
          page.click(`[name=save-${kind}]`),
        ]);
        return readFileSync(await download.path());
      };
      near(JSON.parse(await saved('json')).length, 2);
      assert.equal((await saved('glb')).toString('latin1', 0, 4), 'glTF');
      assert.equal((await saved('png')).toString('latin1', 1, 4), 'PNG');
      near((await World.fromBytes(await saved('vxw'))).route([5, 0, 3], 'East').length, 2);
    });

    test('turned on its side, the building and the play bar fit', async () => {
      await page.setViewportSize({ width: 640, height: 360 });
      await page.click('[name=reset]');
      await frame();
      const view = await page.locator('#view').boundingBox();
      const bar = await page.locator('[name=reset]').boundingBox();
      assert.ok(bar.x + bar.width < view.x + view.width);
      for (const corner of [
        [0, 0, 0],
        [8, 0, 4],
        [0, 0, 4],
        [8, 2.4, 0],
      ]) {
        const [x, y] = await pixelOf(corner);
        assert.ok(x > view.x && x < view.x + view.width && y > 0 && y < view.height);
      }
    });
  });
}
