// The two ways to give a grid, and their one form on the wire.
import { VoxwayError } from './base.js';

/** Column, row and slice. */
export type Cell = [x: number, y: number, z: number];

/** `[x, y]` or `[x, y, z]`. */
export type CellLike = readonly number[];

/** One value for each cell, at `x + y * size[0] + z * size[0] * size[1]`. */
export interface FlatCells {
  size: CellLike;
  values: ArrayLike<number>;
}

/**
 * A grid. Rows, or slices of rows, read as a `.json` grid file does: 0 free, 1 wall, 2 start, 3 goal.
 * A flat array reads as a `.npy` file does: 0 is free and anything else is solid.
 */
export type Cells = FlatCells | readonly (readonly number[])[] | readonly (readonly (readonly number[])[])[];

/** A byte for each cell: 1 is solid, or alive. */
export interface ByteCells {
  size: Cell;
  values: Uint8Array;
}

export interface Solids extends ByteCells {
  start?: Cell;
  goal?: Cell;
}

/** Checks the shape of a grid, and lays it flat. */
export function flatten(cells: Cells): FlatCells & { size: Cell } {
  if (!Array.isArray(cells)) {
    const { size, values } = Object(cells) as Partial<FlatCells>;
    if (!size || !values) throw new VoxwayError('a grid is an array of rows, or { size, values }');
    const [x = 0, y = 0, z = 1] = size;
    if (x * y * z === values.length && values.length > 0) return { size: [x, y, z], values };
    throw new VoxwayError(`a grid of ${x} × ${y} × ${z} cells cannot have ${values.length} values`);
  }
  const nested = cells as unknown[][];
  const slices = (Array.isArray(nested[0]?.[0]) ? nested : [nested]) as number[][][];
  const size: Cell = [slices[0]?.[0]?.length ?? 0, slices[0]?.length ?? 0, slices.length];
  if (size[0] === 0) throw new VoxwayError('the grid has no cells');
  slices.forEach((rows, z) => {
    if (rows.length !== size[1]) throw new VoxwayError(`slice ${z} has ${rows.length} rows, not ${size[1]}`);
    const y = rows.findIndex((row) => row.length !== size[0]);
    if (y >= 0) throw new VoxwayError(`row ${y} of slice ${z} has ${rows[y]!.length} cells, not ${size[0]}`);
  });
  // `flat` takes ten times as long.
  const values = new Array<number>(size[0] * size[1] * size[2]);
  let next = 0;
  for (const row of slices.flat()) {
    for (let x = 0; x < size[0]; x++) values[next++] = row[x]!;
  }
  return { size, values };
}

function cellAt([width, height]: Cell, index: number): Cell {
  return [index % width, Math.floor(index / width) % height, Math.floor(index / (width * height))];
}

/** A byte for each cell: 0 where it is free, and else its material. */
export function toSolids(cells: Cells): Solids {
  const { size, values } = flatten(cells);
  const solids: Solids = { size, values: new Uint8Array(values.length) };
  const marked = Array.isArray(cells);
  for (let i = 0; i < values.length; i++) {
    const value = values[i]!;
    if (value === 0) continue;
    if (value === 1 || !marked) {
      solids.values[i] = value >= 1 && value <= 255 ? value : 1;
      continue;
    }
    const cell = cellAt(size, i);
    const mark = value === 2 ? 'start' : value === 3 ? 'goal' : undefined;
    const where = `column ${cell[0]}, row ${cell[1]}, slice ${cell[2]}`;
    if (!mark) throw new VoxwayError(`${where} is ${String(value)}; use 0 free, 1 wall, 2 start or 3 goal`);
    if (solids[mark]) throw new VoxwayError(`${where} is a second ${mark}; mark only one`);
    solids[mark] = cell;
  }
  return solids;
}
