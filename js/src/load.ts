// Finds each WebAssembly module, and starts it on first use.
import { VoxwayError } from './base.js';
import { Engine, Handle } from './engine.js';
import type { Call } from './wire.js';

/** A URL, in Node also a path, or the file's bytes, or the module that was compiled from them. */
export type WasmSource = string | URL | ArrayBuffer | ArrayBufferView | WebAssembly.Module;

export interface WasmSources {
  /** voxway.wasm, for the worlds of `voxway` and `voxway/three`. */
  voxway?: WasmSource;
  /** runtime.wasm, for those of `voxway/runtime`. */
  runtime?: WasmSource;
  /** grid.wasm, for grids, graphs and voxels. */
  grid?: WasmSource;
}

type Name = keyof WasmSources;

/** A call by which each module is known. */
const marks = { voxway: 'bake', runtime: 'from_runtime_bytes', grid: 'find_cells' };
const given: WasmSources = {};

/** The modules in Base64, in a bundle that holds them. */
export const embedded: Partial<Record<Name, string>> = {};

/** Says where the WebAssembly is, in place of the package's own files. A module that has loaded stays. */
export function setWasm(sources: WasmSources): void {
  const isObject = Object.getPrototypeOf(sources ?? 0) === Object.prototype;
  if (!isObject || Object.keys(sources).some((name) => !Object.hasOwn(marks, name)))
    throw new VoxwayError('setWasm takes any of voxway, runtime and grid, as in { voxway: url }');
  Object.assign(given, sources);
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

async function read(place: string): Promise<BufferSource> {
  const isFileUrl = place.startsWith('file:');
  const isPath = !('location' in globalThis) && !/^[a-z]{2,}:/.test(place);
  const files = (globalThis.process as typeof process | undefined)?.getBuiltinModule?.('node:fs');
  if (files && (isFileUrl || isPath)) return files.readFileSync(isFileUrl ? new URL(place) : place);
  const response = await fetch(place);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return response.arrayBuffer();
}

async function compile(name: Name, own: () => URL): Promise<WebAssembly.Module> {
  let place: string | undefined;
  try {
    const source = given[name] ?? (embedded[name] ? fromBase64(embedded[name]) : own());
    // A bundler may put an object of its own in the place of a URL.
    if (typeof source === 'string' || 'href' in source)
      place = typeof source === 'string' ? source : source.href;
    const module =
      source instanceof WebAssembly.Module
        ? source
        : await WebAssembly.compile(place === undefined ? (source as BufferSource) : await read(place));
    if (WebAssembly.Module.exports(module).some((call) => call.name === `voxway_${marks[name]}`))
      return module;
    throw new Error('it is another module');
  } catch (cause) {
    throw new VoxwayError(
      `cannot load ${name}.wasm${place ? ` from ${place}` : ''}: ${(cause as Error).message}. ` +
        `Give the URL or bytes of voxway/${name}.wasm to setWasm({ ${name} })`,
      { cause },
    );
  }
}

/** Gives this thread's instance of a module. A load that failed is tried again. */
export type Loader = () => Promise<Engine>;

/** Bundlers copy the file that `own` names, so each module is named only by the code that needs it. */
export function loaderOf(name: Name, own: () => URL): Loader {
  let loading: Promise<Engine> | undefined;
  return () =>
    (loading ??= compile(name, own)
      .then((module) => Engine.start(module))
      .catch((error: unknown) => {
        loading = undefined;
        throw error;
      }));
}

/** Makes a C++ object through a call that returns its address. */
export async function create(load: Loader, kind: Handle['kind'], call: Call<number>): Promise<Handle> {
  const engine = await load();
  return engine.inTurn(() => new Handle(engine, kind, engine.run(call), call.request.scale));
}
