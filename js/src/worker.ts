// The script of a Worker that does one job. js/build.sh bundles it, so that it imports nothing.
import type { ErrorCode, VoxwayError } from './base.js';
import { Engine, Handle } from './engine.js';
import { toBytes } from './generated/world.js';

/** With `memory` it prepares, and sends that memory back. Without, it bakes, and sends the .vxw bytes. */
export interface Job {
  module: WebAssembly.Module;
  /** The arguments of the call. */
  words: Float64Array<ArrayBuffer>;
  memory?: Uint8Array<ArrayBuffer>;
}

export type News =
  { share: number } | { bytes: Uint8Array<ArrayBuffer> } | { error: string; code?: ErrorCode };

interface Port {
  onmessage: (event: MessageEvent<Job>) => void;
  postMessage(news: News, transfer?: ArrayBuffer[]): void;
}

const port = ('postMessage' in globalThis
  ? globalThis
  : process.getBuiltinModule('node:worker_threads').parentPort) as unknown as Port;

function bake(engine: Engine, words: Job['words']): Uint8Array<ArrayBuffer> {
  let told = -1;
  const world = engine.bake(words, (share) => {
    const percent = Math.floor(share * 100);
    if (percent > told) port.postMessage({ share });
    told = percent;
  });
  return toBytes(new Handle(engine, 'world', world));
}

function prepare(engine: Engine, words: Job['words'], memory: Uint8Array): Uint8Array<ArrayBuffer> {
  engine.memory(memory.length).set(memory);
  engine.call('prepare', { words, scale: 1 });
  return engine.memory().slice();
}

async function work({ module, words, memory }: Job): Promise<void> {
  const engine = await Engine.start(module);
  const bytes = memory ? prepare(engine, words, memory) : bake(engine, words);
  port.postMessage({ bytes }, [bytes.buffer]);
}

port.onmessage = ({ data }) => {
  work(data).catch(({ message, code }: VoxwayError) => port.postMessage({ error: message, code }));
};
