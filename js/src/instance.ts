// One instance of a WebAssembly module. The module is standalone, so this is all of its runtime.

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  voxway_reserve(words: number): number;
}

/** Writes a name as names are compared, and returns its size. Lower case by way of upper case folds "ß" too. */
function fold(text: Uint8Array, out: Uint8Array, stripsAccents: boolean): number {
  const folded = new TextDecoder().decode(text).normalize('NFKC').toLowerCase().toUpperCase().toLowerCase();
  const plain = stripsAccents ? folded.normalize('NFD').replace(/\p{M}/gu, '') : folded;
  return new TextEncoder().encodeInto(plain.replaceAll('ς', 'σ').normalize('NFKC'), out).written;
}

/** What a module imports beyond the usual, given a view of its memory. */
export type MoreImports = (bytes: (address: number, size: number) => Uint8Array) => WebAssembly.Imports;

export class Instance {
  /** Each call of calls.ts, by its name. */
  readonly calls = new Map<string, () => number>();
  exports!: Exports;
  progress: (share: number) => boolean = () => true;
  #heap = new Float64Array(0);

  imports(moreImports?: MoreImports): WebAssembly.Imports {
    const more = moreImports?.((address, size) => this.#bytes(address, size));
    return {
      env: {
        emscripten_notify_memory_growth: () => undefined,
        voxway_progress: (share: number) => this.progress(share),
        voxway_fold: (text: number, size: number, out: number, room: number, strips: number) =>
          fold(this.#bytes(text, size), this.#bytes(out, room), strips !== 0),
        ...more?.env,
      },
      wasi_snapshot_preview1: {
        proc_exit() {
          throw new Error('the voxway engine stopped; please report this as a bug');
        },
        ...more?.wasi_snapshot_preview1,
      },
    };
  }

  attach({ exports }: WebAssembly.Instance): this {
    for (const [name, call] of Object.entries(exports)) {
      this.calls.set(name.replace('voxway_', ''), call as () => number);
    }
    this.exports = exports as unknown as Exports;
    this.exports._initialize();
    return this;
  }

  /** A view is emptied when the memory grows. */
  words(): Float64Array<ArrayBuffer> {
    if (this.#heap.length === 0) this.#heap = new Float64Array(this.exports.memory.buffer);
    return this.#heap;
  }

  #bytes(address: number, size: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, address >>> 0, size);
  }
}
