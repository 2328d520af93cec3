// The packed package in a user's project, under each bundler and with none.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, test } from 'node:test';
import { promisify, stripVTControlCharacters } from 'node:util';
import { preview } from 'vite';
import { launchBrowser, newPage, root, scratchFolder } from './support.js';

const expected = 'Walked 4.0 and 4.0 m, and 2 cells';
const project = scratchFolder();
/** No node_modules lies above this, as on a server that is given only the bundle. */
const deployed = scratchFolder();
const inProject = { cwd: project, env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' } };
const run = (program, args, options = inProject) =>
  promisify(execFile)(program, args, { timeout: 120_000, ...options });
const tool = (name) => join(project, 'node_modules/.bin', name);

cpSync(join(root, 'js/test/bundlers'), project, { recursive: true });
const quick = ['--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund'];
await run('npm', ['ci', ...quick]);
const [{ filename }] = JSON.parse((await run('npm', ['pack', root, '--json', ...quick])).stdout);
await run('npm', ['install', `./${filename}`, ...quick]);
const browser = await launchBrowser();
after(() => browser.close());

/** Runs a tool's server until the test ends, and returns its address. */
async function start(t, name, args) {
  const server = spawn(tool(name), args, { ...inProject, stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(server, 'close');
  t.after(() => (server.kill(), closed));
  for await (const line of createInterface(server.stdout)) {
    const [address] = stripVTControlCharacters(line).match(/http:\/\/127\.0\.0\.1:\d+/) ?? [];
    if (address) return address;
  }
  assert.fail(`${name} ended before it served`);
}

/** Serves the files of a folder, to any origin, until the test ends. */
async function host(t, folder, headers = {}) {
  const server = await preview({
    root: folder,
    logLevel: 'error',
    build: { outDir: '.' },
    preview: { host: '127.0.0.1', port: 0, cors: true, headers },
  });
  t.after(() => server.close());
  return server.resolvedUrls.local[0];
}

/** Opens a page, and checks that it does the job. */
async function visit(t, address) {
  const page = await newPage(browser);
  t.after(() => page.close());
  await page.goto(address);
  assert.equal(await page.locator('output:not(:empty)').textContent(), expected);
  assert.deepEqual(page.errors, []);
  return page;
}

/** A new folder with the project's index.html, which loads page.js. */
function site(name) {
  cpSync(join(project, 'index.html'), join(deployed, name, 'index.html'));
  return join(deployed, name);
}

async function checkServerBundle(file) {
  assert.equal((await run(process.execPath, [file], { cwd: deployed })).stdout.trim(), expected);
}

async function webpack(config) {
  const compile = promisify(createRequire(join(project, 'package.json'))('webpack'));
  const plain = { mode: 'production', optimization: { minimize: false }, performance: false };
  const stats = await compile({ context: project, ...plain, ...config });
  assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString());
}

test('Next.js builds a page that routes on the server and in the browser', async (t) => {
  await run(tool('next'), ['build']);
  const page = await visit(t, await start(t, 'next', ['start', '--hostname', '127.0.0.1', '--port', '0']));
  assert.equal(await page.locator('main p').textContent(), expected);
});

test("Vite 7's dev server", async (t) => {
  await visit(t, await start(t, 'vite', ['--host', '127.0.0.1', '--port', '0']));
});

test("Vite 7's build", async (t) => {
  await run(tool('vite'), ['build']);
  await visit(t, await host(t, join(project, 'dist')));
});

for (const [format, file] of Object.entries({ esm: 'server.mjs', cjs: 'server.cjs' })) {
  test(`esbuild's ${file}`, async () => {
    const output = join(deployed, 'esbuild', file);
    const flags = ['--bundle', '--platform=node', `--format=${format}`, `--outfile=${output}`];
    assert.equal((await run(tool('esbuild'), ['server.js', ...flags, '--log-level=warning'])).stderr, '');
    await checkServerBundle(output);
  });

  test(`webpack's ${file}`, async () => {
    const output = { path: join(deployed, 'webpack'), filename: file, module: format === 'esm' };
    const experiments = { outputModule: output.module };
    await webpack({ entry: './server.js', target: 'node20', output, experiments });
    await checkServerBundle(join(output.path, file));
  });
}

test("esbuild's server bundle of voxway/three", async () => {
  const output = join(deployed, 'esbuild/scene.mjs');
  const flags = ['--bundle', '--platform=node', '--format=esm', `--outfile=${output}`];
  await run(tool('esbuild'), ['scene.js', ...flags], {
    cwd: project,
    env: { ...process.env, NODE_PATH: join(root, 'node_modules') },
  });
  assert.equal((await run(process.execPath, [output])).stdout, 'found\n');
});

test("webpack's page", async (t) => {
  const path = site('webpack-page');
  const output = { path, filename: 'page.js', module: true };
  await webpack({ entry: './page.js', output, experiments: { outputModule: true } });
  await visit(t, await host(t, path));
});

test("esbuild's page gives the WebAssembly's URL and bytes, and under a strict policy the Worker's URL", async (t) => {
  const folder = site('esbuild-page');
  const flags = ['--bundle', '--format=esm', '--loader:.wasm=file', `--outfile=${join(folder, 'page.js')}`];
  await run(tool('esbuild'), ['page-with-wasm.js', ...flags]);
  cpSync(createRequire(join(project, 'package.json')).resolve('voxway/worker.js'), join(folder, 'worker.js'));
  const address = await host(t, folder, { 'Content-Security-Policy': "worker-src 'self'" });
  const page = await visit(t, `${address}?worker=worker.js`);
  await page.goto(address);
  assert.match(await page.locator('output:not(:empty)').textContent(), /worker-src blob:/);
});

test('a page with no bundler takes the package from another origin', async (t) => {
  const other = await host(t, join(project, 'node_modules/voxway/dist'));
  const imports = { voxway: `${other}index.js`, 'voxway/runtime': `${other}runtime.js` };
  const folder = join(deployed, 'plain');
  mkdirSync(folder);
  for (const name of ['page.js', 'job.js']) cpSync(join(project, name), join(folder, name));
  writeFileSync(
    join(folder, 'index.html'),
    `<link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>
     <output></output><script type="module" src="page.js"></script>`,
  );
  await visit(t, await host(t, folder));
});
