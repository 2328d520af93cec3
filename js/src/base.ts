/** In the order of `Error::Code` in C++, which counts from 1. */
export const errorCodes = [
  'bad_input',
  'not_found',
  'damaged',
  'unsupported',
  'too_large',
  'cancelled',
] as const;

export type ErrorCode = (typeof errorCodes)[number];

/** Bad input. The message names the cause and what to try. "No route" is a result, not an error. */
export class VoxwayError extends Error {
  override name = 'VoxwayError';
  readonly code: ErrorCode;

  constructor(message: string, options: { code?: ErrorCode; cause?: unknown } = {}) {
    super(message, options);
    this.code = options.code ?? 'bad_input';
  }
}

/** A position, as results give it. */
export type Point = [x: number, y: number, z: number];

/** A position, as arguments take it: `[x, y, z]`, or an object such as a `THREE.Vector3`. */
export type PointLike = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number };

export function toPoint(point: PointLike): Point {
  // Callers without types may pass anything at all.
  const { x, y, z, 0: a = x, 1: b = y, 2: c = z } = Object(point) as Record<string, unknown>;
  if (typeof a === 'number' && typeof b === 'number' && typeof c === 'number') return [a, b, c];
  throw new VoxwayError(
    `a point is three numbers, as [x, y, z] or { x, y, z }; got ${JSON.stringify(point)}`,
  );
}

/** How a search or a route ended. `found` means that it reaches the goal. */
export type Status = 'found' | 'partial' | 'unreachable' | 'start_blocked' | 'goal_blocked';
