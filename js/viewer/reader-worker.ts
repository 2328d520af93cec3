// What the Workers that read files have in common.
import { unzipSync } from 'three/addons/libs/fflate.module.js';
import type { Interpretation } from '../../dist/bim.js';
import { Engine } from '../../dist/engine.js';
import type { MoreImports } from '../../dist/instance.js';

/** Answers a file with its model and warnings, or with the cause why there is none. */
export function answerFiles(read: (file: File) => Promise<Interpretation>): void {
  onmessage = ({ data }: MessageEvent<File>) => {
    void read(data)
      .catch((error: unknown) => (error instanceof Error ? error.message : 'its text is damaged'))
      .then((reply) => postMessage(reply));
  };
}

export async function startModule(path: string, imports?: MoreImports): Promise<Engine> {
  const bytes = await (await fetch(new URL(path, import.meta.url))).arrayBuffer();
  return Engine.start(await WebAssembly.compile(bytes), imports);
}

/** The files whose names match, without those that macOS adds. */
export function unzipped(bytes: Uint8Array, wanted: RegExp): Record<string, Uint8Array> {
  try {
    return unzipSync(bytes, { filter: ({ name }) => wanted.test(name) && !name.startsWith('__MACOSX') });
  } catch (cause) {
    throw new Error('the ZIP archive is damaged or has a password. Get it again', { cause });
  }
}
