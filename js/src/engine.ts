// Calls into a WebAssembly module, and the C++ objects that live there.
import { errorCodes, VoxwayError } from './base.js';
import { Instance, type MoreImports } from './instance.js';
import { type Call, Reply, Request } from './wire.js';

/** A call that may have changed the engine's memory. */
export interface Change {
  name: string;
  words: Float64Array<ArrayBuffer>;
  /** Those whose addresses are its first words. */
  handles: Handle[];
  succeeded: boolean;
  /** The object that it returned. */
  made?: Handle;
}

const pageBytes = 65536;

export class Engine {
  /** The changes since a Worker was given a copy of the memory, until that copy takes its place. */
  journal: Change[] | undefined;
  #instance: Instance;
  #turn: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly module: WebAssembly.Module,
    instance: Instance,
  ) {
    this.#instance = instance;
  }

  static async start(module: WebAssembly.Module, more?: MoreImports): Promise<Engine> {
    const instance = new Instance();
    return new Engine(module, instance.attach(await WebAssembly.instantiate(module, instance.imports(more))));
  }

  /** For a module that is small enough not to hold up a page. */
  static startNow(bytes: BufferSource): Engine {
    const [module, instance] = [new WebAssembly.Module(bytes), new Instance()];
    return new Engine(module, instance.attach(new WebAssembly.Instance(module, instance.imports())));
  }

  /** Goes on with the memory of another, and lets go of its own. */
  become(other: Engine): void {
    this.journal = undefined;
    this.#instance = other.#instance;
  }

  /** All of it, once it has grown to at least `size` bytes. */
  memory(size = 0): Uint8Array<ArrayBuffer> {
    const { memory } = this.#instance.exports;
    if (size > memory.buffer.byteLength) memory.grow((size - memory.buffer.byteLength) / pageBytes);
    return new Uint8Array(memory.buffer);
  }

  /** Runs a task once those before it have ended, so that no world is made while a Worker has the memory. */
  inTurn<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#turn.then(task);
    this.#turn = result.catch(() => undefined);
    return result;
  }

  /** Throws a C++ exception again as a `VoxwayError`. */
  call(name: string, { words, scale }: Pick<Request, 'words' | 'scale'>): Reply {
    const instance = this.#instance;
    // Addresses above 2 GB arrive as negative numbers; the unsigned shift mends that and counts in words.
    const start = instance.exports.voxway_reserve(words.length) >>> 3;
    if (start === 0)
      throw new VoxwayError('the input does not fit in the 4 GB of WebAssembly', { code: 'too_large' });
    instance.words().set(words, start);
    const result = instance.calls.get(name)!() >>> 3;
    const reply = new Reply(instance.words(), result, scale);
    if (reply.flag()) return reply;
    const code = errorCodes[reply.number() - 1];
    throw new VoxwayError(reply.text(), { code });
  }

  run<Result>(call: Call<Result>): Result {
    return call.read(this.call(call.name, call.request));
  }

  /** Returns the address of a new world. An exception from `progress` ends the bake and is thrown on. */
  bake(words: Float64Array<ArrayBuffer>, progress: (share: number) => void): number {
    const stops: unknown[] = [];
    this.#instance.progress = (share) => {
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
      this.#instance.progress = () => true;
    }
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
    const maker = engine.journal?.at(-1);
    if (maker) maker.made = this;
  }

  get address(): number {
    if (this.#address === 0) throw new VoxwayError(`this ${this.kind} was disposed and cannot be used again`);
    return this.#address;
  }

  /** Runs a call whose arguments are in `request`, and that may change this object or make another. */
  change(name: string, other?: Handle): Reply {
    const { engine, request } = this;
    if (!engine.journal) return engine.call(name, request);
    const handles = other ? [this, other] : [this];
    const change = { name, words: request.words.slice(), handles, succeeded: false };
    engine.journal.push(change);
    const reply = engine.call(name, request);
    change.succeeded = true;
    return reply;
  }

  moveTo(address: number): void {
    if (this.#address !== 0) this.#address = address;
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
