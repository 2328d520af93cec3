// How a call crosses into WebAssembly: its arguments and its result are each one array of doubles, with text
// and typed arrays packed inline. js/binding/wire.hpp is the other end.
import { VoxwayError } from './base.js';

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const wordsFor = (bytes: number) => Math.ceil(bytes / Float64Array.BYTES_PER_ELEMENT);

/** Writes the arguments of a call. `scale` is the metres in the unit of positions. */
export class Request {
  #words = new Float64Array(64);
  #size = 0;

  constructor(readonly scale = 1) {}

  get words(): Float64Array<ArrayBuffer> {
    return this.#words.subarray(0, this.#size);
  }

  /** Starts again, so that a query allocates nothing. */
  clear(): this {
    this.#size = 0;
    return this;
  }

  number(value: number): this {
    if (this.#size === this.#words.length) this.#grow(1);
    this.#words[this.#size++] = value;
    return this;
  }

  flag(value: boolean | undefined): this {
    return this.number(value ? 1 : 0);
  }

  /** A value whose default is stated in C++. */
  option(value: number | boolean | undefined): this {
    return value === undefined ? this.number(0) : this.number(1).number(Number(value));
  }

  /** Writes whether there is a value. */
  present<T>(value: T): value is NonNullable<T> {
    const given = value !== undefined && value !== null;
    this.flag(given);
    return given;
  }

  choice<T extends string>(choices: readonly T[], value: T, what: string): this {
    const index = choices.indexOf(value);
    if (index < 0) throw new VoxwayError(`${what} must be one of ${choices.join(', ')}; got "${value}"`);
    return this.number(index);
  }

  /** Flat x, y, z triples. */
  positions(values: ArrayLike<number>): this {
    this.number(values.length * Float64Array.BYTES_PER_ELEMENT).#grow(values.length);
    for (let i = 0; i < values.length; i++) this.#words[this.#size++] = values[i]! * this.scale;
    return this;
  }

  text(value: string): this {
    return this.bytes(encoder.encode(value));
  }

  bytes({ buffer, byteOffset, byteLength }: ArrayBufferView): this {
    this.number(byteLength).#grow(wordsFor(byteLength));
    const start = this.#size * Float64Array.BYTES_PER_ELEMENT;
    new Uint8Array(this.#words.buffer, start).set(new Uint8Array(buffer, byteOffset, byteLength));
    this.#size += wordsFor(byteLength);
    return this;
  }

  list<T>(items: readonly T[], write: (item: T) => unknown): this {
    this.number(items.length);
    for (const item of items) write(item);
    return this;
  }

  #grow(extra: number): void {
    if (this.#size + extra <= this.#words.length) return;
    const words = new Float64Array(Math.ceil((this.#size + extra) * 1.25) + 64);
    words.set(this.#words);
    this.#words = words;
  }
}

/** Reads the result of a call from the module's memory. It is valid until the next call. */
export class Reply {
  constructor(
    private readonly words: Float64Array<ArrayBuffer>,
    private next: number,
    readonly scale: number,
  ) {}

  number(): number {
    return this.words[this.next++]!;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  text(): string {
    return decoder.decode(this.#view());
  }

  bytes(): ArrayBuffer {
    return this.#view().slice().buffer;
  }

  /** A view, valid until the next call. */
  integers(): Int32Array {
    const { buffer, byteOffset, length } = this.#view();
    return new Int32Array(buffer, byteOffset, length / Int32Array.BYTES_PER_ELEMENT);
  }

  list<T>(read: () => T): T[] {
    const items: T[] = [];
    for (let left = this.number(); left > 0; left--) items.push(read());
    return items;
  }

  #view(): Uint8Array<ArrayBuffer> {
    const size = this.number();
    const view = new Uint8Array(this.words.buffer, this.next * Float64Array.BYTES_PER_ELEMENT, size);
    this.next += wordsFor(size);
    return view;
  }
}

/** A call whose arguments are written, and that can run once its module has loaded. */
export interface Call<Result> {
  name: string;
  request: Request;
  read(reply: Reply): Result;
}
