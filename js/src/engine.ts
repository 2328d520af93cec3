// One instance of the WebAssembly module. The module is standalone, so this is all of its runtime.
import { VoxwayError } from './base.js';
import { type Call, Reply, Request } from './wire.js';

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

export class Engine {
  /** Each call of calls.ts, by its name. */
  readonly #calls = new Map<string, () => number>();
  #exports!: Exports;
  #heap = new Float64Array(0);
  #progress: (share: number) => boolean = () => true;

  private constructor(readonly module: WebAssembly.Module) {}

  static async start(module: WebAssembly.Module, more?: MoreImports): Promise<Engine> {
    const engine = new Engine(module);
    return engine.#attach(await WebAssembly.instantiate(module, engine.#imports(more)));
  }

  /** For a module that is small enough not to hold up a page. */
  static startNow(bytes: BufferSource): Engine {
    const engine = new Engine(new WebAssembly.Module(bytes));
    return engine.#attach(new WebAssembly.Instance(engine.module, engine.#imports()));
  }

  #imports(moreImports?: MoreImports): WebAssembly.Imports {
    const more = moreImports?.((address, size) => this.#bytes(address, size));
    return {
      env: {
        emscripten_notify_memory_growth: () => undefined,
        voxway_progress: (share: number) => this.#progress(share),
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

  #attach({ exports }: WebAssembly.Instance): this {
    for (const [name, call] of Object.entries(exports)) {
      this.#calls.set(name.replace('voxway_', ''), call as () => number);
    }
    this.#exports = exports as unknown as Exports;
    this.#exports._initialize();
    return this;
  }

  /** Throws a C++ exception again as a `VoxwayError`. */
  call(name: string, { words, scale }: Pick<Request, 'words' | 'scale'>): Reply {
    // Addresses above 2 GB arrive as negative numbers; the unsigned shift mends that and counts in words.
    const start = this.#exports.voxway_reserve(words.length) >>> 3;
    if (start === 0) throw new VoxwayError('the input does not fit in the 4 GB of WebAssembly');
    this.#words().set(words, start);
    const result = this.#calls.get(name)!() >>> 3;
    const reply = new Reply(this.#words(), result, scale);
    if (!reply.flag()) throw new VoxwayError(reply.text());
    return reply;
  }

  run<Result>(call: Call<Result>): Result {
    return call.read(this.call(call.name, call.request));
  }

  /** Returns the address of a new world. An exception from `progress` ends the bake and is thrown on. */
  bake(words: Float64Array<ArrayBuffer>, progress: (share: number) => void): number {
    const stops: unknown[] = [];
    this.#progress = (share) => {
      try {
        progress(share);
      } catch (error) {
        stops.push(error);
      }
      return stops.length === 0;
    };
    try {
      return this.call('bake', { words, scale: 1 }).number();
    } catch (error) {
      throw stops.length > 0 ? stops[0] : error;
    } finally {
      this.#progress = () => true;
    }
  }

  #bytes(address: number, size: number): Uint8Array {
    return new Uint8Array(this.#exports.memory.buffer, address >>> 0, size);
  }

  /** A view is emptied when the memory grows. */
  #words(): Float64Array<ArrayBuffer> {
    if (this.#heap.length === 0) this.#heap = new Float64Array(this.#exports.memory.buffer);
    return this.#heap;
  }
}

const collected = new FinalizationRegistry((free: () => void) => free());

/** A C++ object, which calls take as their first argument. */
export class Handle {
  #address: number;
  /** Each call on the object writes its arguments here. */
  readonly request: Request;

  constructor(
    readonly engine: Engine,
    readonly kind: 'world' | 'query' | 'crowd' | 'follower' | 'grid' | 'graph' | 'life',
    address: number,
    readonly scale = 1,
  ) {
    this.#address = address;
    this.request = new Request(scale);
  }

  get address(): number {
    if (this.#address === 0) throw new VoxwayError(`this ${this.kind} was disposed and cannot be used again`);
    return this.#address;
  }

  /** Has the object freed once its owner is collected. */
  heldBy(owner: object, free: (handle: Handle) => void): this {
    collected.register(owner, () => this.dispose(free));
    return this;
  }

  /** `free` is the call that deletes the object. */
  dispose(free: (handle: Handle) => void): void {
    if (this.#address !== 0) free(this);
    this.#address = 0;
  }
}
