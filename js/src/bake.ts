// Making the C++ world: on this thread, in a Worker, or from the bytes of a .vxw file.
import { VoxwayError } from './base.js';
import { Handle } from './engine.js';
import * as calls from './generated/world.js';
import { create, loadEngine } from './load.js';
import type { Model } from './model.js';
import type { Agent } from './route.js';
import { viewOf } from './runtime-world.js';
import { Request } from './wire.js';
import type { BakeJob, BakeNews } from './bake-worker.js';

/** The options that C++ sees. */
export interface BakeSettings {
  /** Voxel size for scans and fine detail, in metres: a gap of `2 * radius + cell` is passed. From 0.001 to 1. Default 0.05. */
  cell?: number;
  /** A gap or hole in the floor that is narrower than this is floor, in metres. From 0 to 1. Default 0.05. */
  gap?: number;
  /** The height, step and slope prepared at once. Others are prepared when a query first needs them. */
  agent?: Agent;
  /** Only the floor inside this rectangle is kept: x0, z0, x1, z1, with y for z in a Z-up model. Give 2 m more geometry. */
  bounds?: readonly number[]; // setter: set_bounds
}

export interface BakeOptions extends BakeSettings {
  /** Bake in a Worker, so that this thread stays free. Default false. */
  worker?: boolean;
  /** Called with the share done, 0 to 1. An exception from it ends the bake. */
  progress?: (share: number) => void;
  /** Ends the bake, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

interface Thread {
  postMessage(job: BakeJob, transfer: ArrayBuffer[]): void;
  terminate(): unknown;
}

function startThread(hear: (news: BakeNews) => void, fail: (error: unknown) => void): Thread {
  if (typeof Worker === 'undefined') {
    const threads = globalThis.process.getBuiltinModule('node:worker_threads');
    // The name is a variable so that bundlers do not copy the file a second time.
    const script = './bake-worker.js';
    return new threads.Worker(new URL(script, import.meta.url), { execArgv: [] })
      .on('message', hear)
      .on('error', fail);
  }
  const worker = new Worker(new URL('./bake-worker.js', import.meta.url), { type: 'module' });
  worker.onmessage = ({ data }: MessageEvent<BakeNews>) => hear(data);
  worker.onerror = (event) =>
    fail(new Error(`the bake's Worker failed: ${event.message || 'it could not be loaded'}`));
  return worker;
}

async function bakeInWorker(job: BakeJob, { progress, signal }: BakeOptions): Promise<Uint8Array> {
  let thread: Thread | undefined;
  const finished = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason as Error), { signal: finished.signal });
      const hear = (news: BakeNews) => {
        try {
          if ('bytes' in news) resolve(new Uint8Array(news.bytes));
          else if ('error' in news) throw new VoxwayError(news.error);
          else if (!finished.signal.aborted) progress?.(news.share);
        } catch (error) {
          reject(error instanceof Error ? error : new Error(String(error)));
        }
      };
      thread = startThread(hear, reject);
      thread.postMessage(job, [job.words.buffer]);
    });
  } finally {
    finished.abort();
    thread?.terminate();
  }
}

/** `scale` is the metres in the unit of the world's positions. */
export function openBytes(bytes: ArrayBuffer | ArrayBufferView, scale: number): Promise<Handle> {
  return create('world', 'world', calls.fromBytes(new Request(scale), viewOf(bytes)));
}

export async function bakeModel(model: Model, options: BakeOptions, scale: number): Promise<Handle> {
  const { progress, signal } = options;
  const { words } = calls.bake(new Request(scale), model, model.plans ?? [], {
    ...options,
    bounds: options.bounds?.map((edge) => edge * scale),
  }).request;
  const engine = await loadEngine('world');
  signal?.throwIfAborted();
  if (options.worker) return openBytes(await bakeInWorker({ module: engine.module, words }, options), scale);
  const address = engine.bake(words, (share) => {
    progress?.(share);
    signal?.throwIfAborted();
  });
  return new Handle(engine, 'world', address, scale);
}
