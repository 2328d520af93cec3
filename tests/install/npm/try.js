// Runs the job in Node, then in a page from Vite's development server and from its build.
import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { build, createServer, preview } from 'vite';
import { job } from './job.js';

const expected = await job();
console.log(`Node: ${expected}`);

const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath });
const address = { host: '127.0.0.1', port: 0 };
const config = { logLevel: 'error', server: address, preview: address };

async function visit(name, server) {
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  const outcome = await (await page.waitForFunction(() => globalThis.outcome)).jsonValue();
  console.log(`${name}: ${outcome}`);
  if (outcome !== expected) process.exitCode = 1;
  await page.close();
  await server.close();
}

await visit('vite', await (await createServer(config)).listen());
await build(config);
await visit('vite build', await preview(config));
await browser.close();
