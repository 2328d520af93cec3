// voxway publish, and the page that it writes, at the sizes of a desktop and of a phone.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { preview } from 'vite';
import { anyOverlap, command, launchBrowser, newPage, realFile, root, scratchFolder } from './support.js';
import { hostileName, museum } from './venue.js';

const folder = scratchFolder();
const voxway = (...words) => spawnSync(command, words, { cwd: folder, encoding: 'utf8' });
const sample = (name) => join(root, 'tests/readers/samples', name);

function publish(model, site, ...flags) {
  const { status, stderr } = voxway('publish', model, '-o', site, ...flags);
  assert.equal(status, 0, stderr);
}

writeFileSync(join(folder, 'museum.zip'), museum());
voxway('sample', '-o', 'office.vxw');
publish('museum.zip', 'imdf', '--title', '<b>Museum</b>');
publish(sample('house.ifczip'), 'ifc', '--here', 'exit', '--language', 'zh');
publish(sample('flat.dxf'), 'dxf');
publish('office.vxw', 'office', '--title', 'Head office', '--here', 'Reception');

const server = await preview({
  configFile: false,
  logLevel: 'error',
  appType: 'mpa',
  build: { outDir: folder },
  preview: { host: '127.0.0.1', port: 0 },
});
after(() => server.close());
const [address] = server.resolvedUrls.local;
const browser = await launchBrowser();
after(() => browser.close());

test('it replaces its own files, and no others', () => {
  writeFileSync(join(folder, 'dxf/notes.txt'), 'mine');
  publish(sample('flat.dxf'), 'dxf');
  mkdirSync(join(folder, 'home'));
  writeFileSync(join(folder, 'home/index.html'), 'mine');
  const { status, stderr } = voxway('publish', sample('flat.dxf'), '-o', 'home');
  assert.match(stderr, /index.html is there already/);
  assert.deepEqual([status, readdirSync(join(folder, 'home'))], [2, ['index.html']]);
  for (const name of ['dxf/notes.txt', 'home/index.html'])
    assert.equal(readFileSync(join(folder, name), 'utf8'), 'mine');
});

test('bad input is explained, and writes nothing', () => {
  voxway('bake', 'office.vxw', '--runtime', '-o', 'runtime.vxw');
  for (const [words, message] of [
    [['museum.zip', '--here', 'WC'], /Close matches: "Restroom"/],
    [['museum.zip', '--here', 'Rest*'], /stands for \d places/],
    [['office.vxw', '--here', '900,0,900'], /no room to stand/],
    [['runtime.vxw'], /no walls to draw/],
  ]) {
    const { status, stderr } = voxway('publish', ...words, '-o', 'refused');
    assert.match(stderr, message);
    assert.equal(status, 2);
  }
  assert.ok(!readdirSync(folder).includes('refused'));
});

const [institute, withInstitute] = realFile('ifc/AC20-Institute-Var-2.ifczip');
test('the site of a building of five storeys is at most 400 kB gzipped', withInstitute, () => {
  publish(institute, 'institute');
  const site = join(folder, 'institute');
  const bytes = readdirSync(site).reduce(
    (sum, name) => sum + gzipSync(readFileSync(join(site, name))).length,
    0,
  );
  assert.ok(bytes <= 400_000, `${bytes} bytes`);
});

for (const [size, options] of Object.entries({
  desktop: { viewport: { width: 1200, height: 700 } },
  phone: { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true },
})) {
  describe(size, () => {
    let page;
    const strangers = [];
    const says = (pattern) => page.locator('#status', { hasText: pattern }).waitFor();
    const steps = async () =>
      (await page.locator('#steps li').allTextContents()).join(' ').replaceAll('\xa0', ' ');
    const storey = () => page.locator('#storeys [aria-pressed=true]').textContent();
    const view = () => page.locator('#world').getAttribute('transform');
    const press = (locator) => (options.hasTouch ? locator.tap() : locator.click());
    const boxesOf = (selector) =>
      page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));

    async function open(site, hash = '') {
      await page.goto('about:blank');
      await page.goto(`${address}${site}/#${hash}`);
      await page.locator('#plan path').first().waitFor({ state: 'attached' });
    }

    async function found(typed) {
      await page.getByRole('combobox').press('Escape');
      await page.getByRole('combobox').fill(typed);
      await page.locator('#popup').waitFor();
      return page.getByRole('option').allTextContents();
    }

    /** The route and the first direction are on the screen, and no label covers another. */
    async function checkScreen() {
      const [[map], lines, [step]] = await Promise.all(['#map', '#route .line', '#steps li'].map(boxesOf));
      assert.ok(lines.length > 0);
      for (const line of lines)
        assert.ok(
          line.left > map.left && line.right < map.right && line.top > map.top && line.bottom < map.bottom,
        );
      assert.ok(step.bottom <= options.viewport.height);
      assert.ok(!anyOverlap(await boxesOf('#labels > [data-place]:visible, #labels > .tag:visible')));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), options.viewport.width);
    }

    before(async () => {
      page = await newPage(browser, options);
      page.on('request', (request) => request.url().startsWith(address) || strangers.push(request.url()));
      await page.addInitScript(() => delete HTMLCanvasElement.prototype.getContext);
    });
    afterEach(() => assert.deepEqual([page.errors.splice(0), strangers], [[], []]));
    after(() => page.close());

    test('IMDF: the plan has colours, icons and labels, and names stay text', async () => {
      await open('imdf');
      assert.deepEqual(
        [await page.title(), await page.locator('h1').textContent()],
        Array(2).fill('<b>Museum</b>'),
      );
      const fill = (id) =>
        page.locator(`.room[data-place=${id}]`).evaluate((room) => getComputedStyle(room).fill);
      assert.equal(
        new Set(await Promise.all(['wc-west', 'wc-east', 'cafe', 'shaft', 'hall-0'].map(fill))).size,
        4,
      );
      for (const kind of ['toilet', 'lift', 'stairs', 'exit'])
        assert.ok((await page.locator(`#labels .badge[data-kind=${kind}]:visible`).count()) > 0, kind);
      assert.ok(!anyOverlap(await boxesOf('#labels > :visible')));
      assert.ok((await found('onerror'))[0].includes(hostileName));
      assert.equal(await page.locator('img').count(), 0);
    });

    test('IMDF: search forgives, finds kinds nearest first, and offers no service rooms', async () => {
      await open('imdf', 'from=shop');
      for (const typed of ['cafe creme', 'CRÈME', 'cerme'])
        assert.match((await found(typed))[0], /Café Crème/);
      for (const typed of ['toilet', 'WC', '洗手间']) {
        const toilets = await found(typed);
        const metres = toilets.map((text) => Number(/(\d+) m$/.exec(text)[1]));
        assert.deepEqual([toilets.length, metres], [3, metres.toSorted((a, b) => a - b)]);
        assert.match(toilets[0], /^Restroom Ground · near /);
      }
      const all = await found('');
      assert.equal(new Set(all.map((text) => text.replace(/\d+ m$/, ''))).size, all.length);
      assert.doesNotMatch(all.join(), /shaft|Workshop|walkway|restroom\.|classroom|elevator/);
      assert.deepEqual(await found('zzzz'), []);
      assert.match(await page.locator('#count').textContent(), /Nothing matches/);
    });

    test('IMDF: a route by keyboard, step-free, whose steps move the map and whose address shares it', async () => {
      await open('imdf');
      await page.getByRole('combobox', { name: 'Where do you want to go?' }).fill('libary');
      await page.keyboard.press('Enter');
      await page.getByRole('combobox', { name: 'Where are you starting from?' }).fill('restroom');
      await page.getByRole('option').first().waitFor();
      await page.keyboard.press('ArrowDown');
      assert.equal(await page.getByRole('combobox').getAttribute('aria-activedescendant'), 'result-1');
      await found('cafe');
      await page.keyboard.press('Enter');
      await says(/\d (s|min) \d+ m/);
      await checkScreen();
      await page.getByRole('switch', { name: 'Step-free' }).press('Space');
      await page.locator('#steps', { hasText: 'the lift' }).waitFor();
      const told = await steps();
      assert.match(
        told,
        /Take the lift up to Upper\. Turn around and leave the lift\..*Library is on your left\.$/,
      );
      assert.doesNotMatch(told, /walkway|elevator|stairs/);
      assert.equal(new URL(page.url()).hash, '#from=cafe&to=library&stepFree=1');
      const before = await view();
      assert.equal(await storey(), 'Ground');
      await page.locator('#steps button').last().press('Enter');
      assert.equal(await storey(), 'Upper');
      assert.notEqual(await view(), before);
      await page.reload();
      await page.locator('#steps li').first().waitFor();
      assert.equal(await steps(), told);
    });

    test('IMDF: with no route, or an unknown place, it says so', async () => {
      await open('imdf', 'from=cafe&to=vault');
      await says('There is no route from Café Crème to Vault.');
      await page.evaluate(() => (location.hash = 'from=cafe&to=attic'));
      await says('not on the map');
      assert.equal(await page.locator('#steps li, #route *').count(), 0);
    });

    test('IFC: a kiosk starts from its place, in Chinese and then in English', async () => {
      await open('ifc');
      await found('kuche');
      await press(page.getByRole('option').first());
      await page.locator('#steps', { hasText: '您已到达' }).waitFor();
      await checkScreen();
      assert.equal(await page.locator('.tag.from:visible').textContent(), '您的位置');
      await press(page.getByRole('button', { name: 'English' }));
      await page.locator('#steps', { hasText: /You have arrived.*Küche/ }).waitFor();
      assert.equal(await page.locator('html').getAttribute('lang'), 'en');
    });

    test('DXF: rooms are chosen on the map, which pans and zooms', async () => {
      await open('dxf');
      await press(page.locator('#labels [data-place=Kitchen]:visible'));
      await says('choose where you start');
      await press(page.locator('#labels [data-place="Living room"]:visible'));
      await page.locator('#steps', { hasText: /You have arrived.*Kitchen/ }).waitFor();
      await checkScreen();
      const scale = async () => Number(/scale\((.*)\)/.exec(await view())[1]);
      const [fitted, before] = [await scale(), await view()];
      await page.locator('#map').press('ArrowLeft');
      assert.notEqual(await view(), before);
      if (options.hasTouch) {
        const session = await page.context().newCDPSession(page);
        const fingers = (apart) => [-1, 1].map((side, id) => ({ x: 180 + side * apart, y: 200, id }));
        for (const [type, touchPoints] of [
          ['touchStart', fingers(30)],
          ['touchMove', fingers(60)],
          ['touchEnd', []],
        ])
          await session.send('Input.dispatchTouchEvent', { type, touchPoints });
      } else {
        await page.locator('#map').press('+');
      }
      assert.ok((await scale()) > 1.4 * fitted);
    });

    test('a staircase in the geometry is on the map, and the route changes storey on it', async () => {
      await open('office', 'to=A1-01');
      await page.locator('#steps', { hasText: 'the stairs' }).waitFor();
      await checkScreen();
      await press(page.locator('.tag.change:visible'));
      assert.equal(await storey(), 'Level 1');
      await checkScreen();
      assert.equal((await found('stairs')).length, 2);
    });
  });
}
