import { Engine, Handle } from './engine.js';
import type { Call } from './wire.js';

// Bundlers know this spelling, and copy the files.
const modules = {
  world: () => new URL('./voxway.wasm', import.meta.url),
  runtime: () => new URL('./runtime.wasm', import.meta.url),
  grid: () => new URL('./grid.wasm', import.meta.url),
};
const loading: Partial<Record<keyof typeof modules, Promise<Engine>>> = {};

async function readModule(url: URL): Promise<BufferSource> {
  if (url.protocol === 'file:') return globalThis.process.getBuiltinModule('node:fs').readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url.href}: HTTP status ${response.status}`);
  return response.arrayBuffer();
}

/** This thread's instance of a module, loaded on first use. A load that failed is tried again. */
export function loadEngine(name: keyof typeof modules): Promise<Engine> {
  return (loading[name] ??= readModule(modules[name]())
    .then(async (bytes) => Engine.start(await WebAssembly.compile(bytes)))
    .catch((error: unknown) => {
      loading[name] = undefined;
      throw error;
    }));
}

/** Makes a C++ object through a call that returns its address. */
export async function create(
  name: keyof typeof modules,
  kind: Handle['kind'],
  call: Call<number>,
): Promise<Handle> {
  const engine = await loadEngine(name);
  return new Handle(engine, kind, engine.run(call), call.request.scale);
}
