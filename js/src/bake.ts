// Making the C++ world: on this thread, in a Worker, or from the bytes of a .vxw file.
import { Handle } from './engine.js';
import * as calls from './generated/world.js';
import { create, loaderOf } from './load.js';
import type { Model } from './model.js';
import { type Agent, prepareAgent } from './route.js';
import { type Bytes, viewOf } from './runtime-world.js';
import { runInWorker, type ThreadOptions } from './thread.js';
import { Request } from './wire.js';

/** The options that C++ sees. */
export interface BakeSettings {
  /** Voxel size for scans and fine detail, in metres: a gap of `2 * radius + cell` is passed. From 0.001 to 1. Default 0.05. */
  cell?: number;
  /** A gap or hole in the floor that is narrower than this is floor, in metres. From 0 to 1. Default 0.05. */
  gap?: number;
  /** The one that is prepared at once, given as for a route. Others are prepared when a query first needs them. */
  agent?: Agent;
  /** Only the floor inside this rectangle is kept: x0, z0, x1, z1, with y for z in a Z-up model. Give 2 m more geometry. */
  bounds?: readonly number[]; // setter: set_bounds
}

export interface BakeOptions extends BakeSettings, Agent, ThreadOptions {
  /** Called with the share done, 0 to 1. An exception from it ends the bake. */
  progress?: (share: number) => void;
}

const loadWorlds = loaderOf('voxway', () => new URL('./voxway.wasm', import.meta.url));

/** `scale` is the metres in the unit of the world's positions. */
export function openBytes(bytes: Bytes, scale: number): Promise<Handle> {
  return create(loadWorlds, 'world', calls.fromBytes(new Request(scale), viewOf(bytes)));
}

export async function bakeModel(model: Model, options: BakeOptions, scale: number): Promise<Handle> {
  const { progress, signal } = options;
  const { words } = calls.bake(new Request(scale), model, model.plans ?? [], {
    ...options,
    agent: prepareAgent(options),
    bounds: options.bounds?.map((edge) => edge * scale),
  }).request;
  const engine = await loadWorlds();
  if (options.worker)
    return openBytes(await runInWorker({ module: engine.module, words }, options, progress), scale);
  return engine.inTurn(() => {
    signal?.throwIfAborted();
    const address = engine.bake(words, (share) => {
      progress?.(share);
      signal?.throwIfAborted();
    });
    return new Handle(engine, 'world', address, scale);
  });
}
