// Reads a DXF drawing or an IMDF venue, with the command's own readers.
import wasm from '../../../build/wasm/js/plans.wasm?url';
import type { Interpretation } from '../../../dist/bim.js';
import type { DrawingUnit } from '../../../dist/calls.js';
import type { Engine } from '../../../dist/engine.js';
import { openDxf, openImdf } from '../../../dist/generated/plans.js';
import type { MoreImports } from '../../../dist/instance.js';
import { Request } from '../../../dist/wire.js';
import { answerFiles, startModule, unzipped } from '../reader-worker.js';
import { clipperImports } from './clipper.js';

const imports: MoreImports = (bytes) => ({
  ...clipperImports(bytes),
  // The C++ library looks for a locale in the environment, which is empty.
  wasi_snapshot_preview1: {
    environ_sizes_get(count: number, size: number) {
      for (const address of [count, size]) bytes(address, 4).fill(0);
      return 0;
    },
    environ_get: () => 0,
  },
});

/** The page has no flags, so where the reader asks for another unit, that is taken and said. */
function readDxf(engine: Engine, bytes: Uint8Array): Interpretation {
  try {
    return engine.run(openDxf(new Request(), bytes, null));
  } catch (error) {
    const [, cause, unit] = /^(.*) Try --unit (\w+)\.$/.exec((error as Error).message) ?? [];
    if (!unit) throw error;
    const { model, warnings } = engine.run(openDxf(new Request(), bytes, unit as DrawingUnit));
    return { model, warnings: [`${cause} So it is read as with --unit ${unit}.`, ...warnings] };
  }
}

answerFiles(async (file) => {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const engine = await startModule(wasm, imports);
  if (/\.dxf$/i.test(file.name)) return readDxf(engine, bytes);
  const files = Object.entries(unzipped(bytes, /\.(geo)?json$/i)).map(([name, bytes]) => ({ name, bytes }));
  return engine.run(openImdf(new Request(), files));
});
