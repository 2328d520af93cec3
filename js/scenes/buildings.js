// The project's generated buildings as models, for the viewer's build and the tests.
import { readFileSync } from 'node:fs';
import { Engine } from '../../dist/engine.js';
import { readModel } from '../../dist/model.js';
import { Request } from '../../dist/wire.js';

const bytes = readFileSync(new URL('../../build/wasm/js/scenes.wasm', import.meta.url));
const engine = await Engine.start(await WebAssembly.compile(bytes));

/**
 * An office, or with `servers` a building of server rooms, turned by `degrees`.
 * @param {{servers?: boolean, seed?: number, storeys?: number, width?: number, depth?: number, degrees?: number}} options
 */
export function building({ servers, seed, storeys, width, depth, degrees }) {
  const request = new Request()
    .flag(servers)
    .option(seed)
    .option(storeys)
    .option(width)
    .option(depth)
    .option(degrees);
  return readModel(engine.call('building', request));
}
