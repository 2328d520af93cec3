// The types that cross the wire as a whole. `writeFoo` and `readFoo` carry the type `Foo`, and their other ends in
// js/binding/primitives.hpp are `read_foo` and `write_foo`.
import { type Point, type PointLike, toPoint, VoxwayError } from './base.js';
import { type ByteCells, type Cell, type CellLike, type Cells, toSolids } from './cells.js';
import type { Handle } from './engine.js';
import type { End, Location } from './route.js';
import type { Reply, Request } from './wire.js';

/** Where a new C++ object is. */
export type Address = number;
export type ObstacleId = number;
export type PersonId = number;
/** A direction or a velocity, which is not in the unit of positions. */
export type UnitVector = Point;
/** Seven numbers for each person: the position, the heading, and 1 if they are in the scene or else 0. */
export type Poses = Float64Array;
/** A whole number from 0. */
export type Seed = number;
/** A distance in the unit of positions. */
export type Length = number;
/** x, y and z for each position. */
export type Positions = ArrayLike<number>;
/** x, y and z for each position. */
export type PositionArray = Float64Array;
/** Three vertex indices for each triangle. */
export type Indices = ArrayLike<number>;
/** `[x, y]` or `[x, y, z]` cells. */
export type SizeLike = CellLike;
export type CellList = Cell[];

export interface Weights {
  size: Cell;
  values: Float64Array;
}

export function writeNumber(out: Request, value: number): void {
  out.number(value);
}

export function readNumber(reply: Reply): number {
  return reply.number();
}

export function writeBoolean(out: Request, value: boolean): void {
  out.flag(value);
}

export function readBoolean(reply: Reply): boolean {
  return reply.flag();
}

export function writeString(out: Request, value: string): void {
  out.text(value);
}

export function readString(reply: Reply): string {
  return reply.text();
}

export function writeHandle(out: Request, handle: Handle): void {
  out.number(handle.address);
}

export function readAddress(reply: Reply): Address {
  return reply.number();
}

export function writeObstacleId(out: Request, id: ObstacleId): void {
  out.number(id);
}

export function readObstacleId(reply: Reply): ObstacleId {
  return reply.number();
}

export function writePersonId(out: Request, id: PersonId): void {
  out.number(id);
}

export function readPersonId(reply: Reply): PersonId {
  return reply.number();
}

export function writeUnitVector(out: Request, vector: UnitVector): void {
  for (const value of toPoint(vector)) out.number(value);
}

export function readUnitVector(reply: Reply): UnitVector {
  return [reply.number(), reply.number(), reply.number()];
}

export function readPoses(reply: Reply): Poses {
  const values = new Float64Array(reply.bytes());
  return reply.scale === 1 ? values : values.map((value, i) => (i % 7 < 3 ? value / reply.scale : value));
}

export function readUint32Array(reply: Reply): Uint32Array {
  return new Uint32Array(reply.bytes());
}

export function writeSeed(out: Request, seed: Seed): void {
  if (!Number.isSafeInteger(seed) || seed < 0)
    throw new VoxwayError(`a seed must be a whole number from 0; got ${seed}`);
  out.number(seed);
}

export function writeLength(out: Request, length: Length): void {
  out.number(length * out.scale);
}

export function readLength(reply: Reply): Length {
  return reply.number() / reply.scale;
}

export function writePointLike(out: Request, point: PointLike): void {
  for (const value of toPoint(point)) writeLength(out, value);
}

export function readPointLike(reply: Reply): PointLike {
  return readPoint(reply);
}

export function readPoint(reply: Reply): Point {
  return [readLength(reply), readLength(reply), readLength(reply)];
}

/** An array has an `at` too, which is a function. */
const isLocation = (value: unknown): value is Location =>
  Array.isArray((value as Partial<Location> | null | undefined)?.at);

export function writeLocation(out: Request, location: Location): void {
  if (!isLocation(location))
    throw new VoxwayError(
      `a location is { at: [x, y, z] }, as locate gives; got ${JSON.stringify(location)}`,
    );
  writePointLike(out, location.at);
}

export function readLocation(reply: Reply): Location {
  return { at: readPoint(reply) };
}

export function writeEnd(out: Request, end: End): void {
  if (typeof end === 'string') out.flag(true).text(end);
  else if (isLocation(end)) writeLocation(out.flag(false).flag(true), end);
  else writePointLike(out.flag(false).flag(false), end);
}

export function writePositions(out: Request, values: Positions): void {
  out.positions(values);
}

export function readPositions(reply: Reply): Positions {
  return readPositionArray(reply);
}

export function readPositionArray(reply: Reply): PositionArray {
  const values = new Float64Array(reply.bytes());
  return reply.scale === 1 ? values : values.map((value) => value / reply.scale);
}

export function writeIndices(out: Request, indices: Indices): void {
  out.bytes(indices instanceof Uint32Array ? indices : Uint32Array.from(indices));
}

export function readIndices(reply: Reply): Indices {
  return new Uint32Array(reply.bytes());
}

export function writeArrayBufferView(out: Request, view: ArrayBufferView): void {
  out.bytes(view);
}

export function readUint8Array(reply: Reply): Uint8Array<ArrayBuffer> {
  return new Uint8Array(reply.bytes());
}

export function readFloat32Array(reply: Reply): Float32Array {
  return new Float32Array(reply.bytes());
}

export function writeCellLike(out: Request, [x = NaN, y = NaN, z = 0]: CellLike): void {
  out.number(x).number(y).number(z);
}

export function writeSizeLike(out: Request, [x = NaN, y = NaN, z = 1]: SizeLike): void {
  out.number(x).number(y).number(z);
}

export function readCellList(reply: Reply): CellList {
  const values = reply.integers();
  const cells = new Array<Cell>(values.length / 3);
  for (let i = 0; i < cells.length; i++) cells[i] = [values[3 * i]!, values[3 * i + 1]!, values[3 * i + 2]!];
  return cells;
}

export function writeWeights(out: Request, { size, values }: Weights): void {
  writeSizeLike(out, size);
  out.bytes(values);
}

export function writeByteCells(out: Request, { size, values }: ByteCells): void {
  writeSizeLike(out, size);
  out.bytes(values);
}

export function readByteCells(reply: Reply): ByteCells {
  return { size: [reply.number(), reply.number(), reply.number()], values: readUint8Array(reply) };
}

export function writeCells(out: Request, cells: Cells): void {
  writeByteCells(out, toSolids(cells));
}

export function readCells(reply: Reply): Cells {
  return readByteCells(reply);
}
