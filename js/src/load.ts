import { Engine, Handle } from './engine.js';
import type { Request } from './wire.js';

let loading: Promise<Engine> | undefined;

async function readModule(): Promise<BufferSource> {
  // Bundlers know this spelling, and copy the file.
  const url = new URL('./voxway.wasm', import.meta.url);
  if (url.protocol === 'file:') return globalThis.process.getBuiltinModule('node:fs').readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url.href}: HTTP status ${response.status}`);
  return response.arrayBuffer();
}

/** This thread's engine, loaded on first use. A load that failed is tried again. */
export function loadEngine(): Promise<Engine> {
  loading ??= readModule()
    .then(async (bytes) => Engine.start(await WebAssembly.compile(bytes)))
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

/** Makes a C++ object through a call that returns its address. */
export async function create(kind: Handle['kind'], call: string, request: Request): Promise<Handle> {
  const engine = await loadEngine();
  return new Handle(engine, kind, engine.call(call, request).number(), request.scale);
}
