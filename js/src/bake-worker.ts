// The script of a Worker that bakes one model and sends back its .vxw bytes.
import { Engine, Handle } from './engine.js';
import { toBytes } from './generated/world.js';

export interface BakeJob {
  module: WebAssembly.Module;
  /** The arguments of the `bake` call. */
  words: Float64Array<ArrayBuffer>;
}

export type BakeNews = { share: number } | { bytes: ArrayBuffer } | { error: string };

interface Port {
  onmessage: (event: MessageEvent<BakeJob>) => void;
  postMessage(news: BakeNews, transfer?: ArrayBuffer[]): void;
}

const port = ('postMessage' in globalThis
  ? globalThis
  : process.getBuiltinModule('node:worker_threads').parentPort) as unknown as Port;

async function bake({ module, words }: BakeJob): Promise<void> {
  const engine = await Engine.start(module);
  let told = -1;
  const world = engine.bake(words, (share) => {
    const percent = Math.floor(share * 100);
    if (percent > told) port.postMessage({ share });
    told = percent;
  });
  const bytes = toBytes(new Handle(engine, 'world', world)).buffer;
  port.postMessage({ bytes }, [bytes]);
}

port.onmessage = ({ data }) => {
  bake(data).catch((error: unknown) => port.postMessage({ error: (error as Error).message }));
};
