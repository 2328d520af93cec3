// The grids that the viewer comes with. 0 is free, 1 a wall, 2 the start and 3 the goal.
import { MathUtils } from 'three';

/** Wider than it is deep and not symmetric, so that a swap of rows and columns shows. */
export function layout(): number[][] {
  return [
    '1111111111111111111111',
    '1000001000000010000001',
    '1020001000000010011001',
    '1000001001110000011001',
    '1000000001000010000001',
    '1000001001000011110111',
    '1110111001000010000001',
    '1000000001111110000001',
    '1000000000000010111101',
    '1001111100000010000101',
    '1001000100110000000101',
    '1001000000110010030101',
    '1001000100000010000001',
    '1111111111111111111111',
  ].map((row) => Array.from(row, Number));
}

/** Slices of rows: rooms at odd coordinates, joined by a depth-first walk that seldom changes level. */
export function maze(): number[][][] {
  const [side, levels] = [17, 7];
  const cells = Array.from({ length: levels }, () =>
    Array.from({ length: side }, () => new Array<number>(side).fill(1)),
  );
  const moves = [
    [1, 0, 0],
    [-1, 0, 0],
    [0, 1, 0],
    [0, -1, 0],
    [0, 0, 1],
    [0, 0, -1],
  ] as const;
  MathUtils.seededRandom(7);
  const carve = (x: number, y: number, z: number) => {
    cells[z]![y]![x] = 0;
    const order = moves
      .map((move) => ({ move, rank: MathUtils.seededRandom() + 0.45 * Math.abs(move[2]) }))
      .sort((a, b) => a.rank - b.rank);
    for (const {
      move: [dx, dy, dz],
    } of order) {
      const next = cells[z + 2 * dz]?.[y + 2 * dy]?.[x + 2 * dx];
      // Some extra openings make loops, so that there is a shortest way to find.
      if (next === 1 || (next === 0 && MathUtils.seededRandom() < 0.06)) cells[z + dz]![y + dy]![x + dx] = 0;
      if (next === 1) carve(x + 2 * dx, y + 2 * dy, z + 2 * dz);
    }
  };
  carve(1, 1, 1);
  cells[levels - 2]![1]![1] = 2;
  cells[1]![side - 2]![side - 2] = 3;
  return cells;
}
