// The project's generated buildings as models, for the viewer's build and the tests.
import { readFileSync } from 'node:fs';
import { Engine } from '../../dist/engine.js';
import * as calls from '../../dist/generated/scenes.js';
import { Request } from '../../dist/wire.js';

const bytes = readFileSync(new URL('../../build/wasm/js/scenes.wasm', import.meta.url));
const engine = await Engine.start(await WebAssembly.compile(bytes));

/** @param {import('../../dist/calls.js').Building} options */
export function building(options) {
  return engine.run(calls.building(new Request(), options));
}
