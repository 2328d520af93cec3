// The pages of examples/three, in headless Chromium.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, afterEach, test } from 'node:test';
import { build, preview } from 'vite';
import { launchBrowser, newPage, root, scratchFolder } from './support.js';

const folder = join(root, 'examples/three');
const input = ['character', 'keys', 'jumps', 'platform', 'streaming', 'chase'].map((name) =>
  join(folder, `${name}.html`),
);
const config = {
  root: folder,
  logLevel: 'error',
  build: { outDir: scratchFolder(), rollupOptions: { input } },
};
await build(config);
const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
after(() => server.close());
const browser = await launchBrowser();
after(() => browser.close());
const page = await newPage(browser, { viewport: { width: 480, height: 300 } });
afterEach(() => assert.deepEqual(page.errors.splice(0), []));

const open = (name) => page.goto(`${server.resolvedUrls.local[0]}${name}.html`);
const says = (pattern) => page.locator('output', { hasText: pattern }).waitFor();

async function holdRightUntil(pattern) {
  await page.keyboard.down('ArrowRight');
  await says(pattern);
  await page.keyboard.up('ArrowRight');
}

test('a character slides past a wall and up the steps', async () => {
  await open('character');
  await says('0.0 m up');
  await holdRightUntil('1.0 m up');
});

test('a gate opens with its key', async () => {
  await open('keys');
  await says('Gate');
  await page.check('input');
  await says('found, at a cost');
});

test('a route climbs, jumps and drops', async () => {
  await open('jumps');
  await says('found: climb, jump, drop');
});

test('a platform ferries a character over', async () => {
  await open('platform');
  await says('near bank');
  await holdRightUntil('far bank');
});

test('chasers catch up with the player, and shut doors cut the others off', async () => {
  await open('chase');
  await says(/[1-9]\d* have caught up/);
  await page.check('input');
  await says(/[1-9]\d* are cut off/);
});

test('a character walks from one streamed part into the next', async () => {
  await open('streaming');
  await says('In part 0, 0, with 9 loaded');
  await holdRightUntil('In part 1');
});
