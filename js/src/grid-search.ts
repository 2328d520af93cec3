// Exact shortest paths over cells.
import { type PointLike, type Status, VoxwayError } from './base.js';
import { type Cell, type CellLike, type Cells, flatten, toSolids } from './cells.js';
import type { Handle } from './engine.js';
import * as calls from './generated/search.js';
import { loadGrid } from './grid-wasm.js';
import { create } from './load.js';
import type { CellList } from './primitives.js';
import { Request } from './wire.js';

/** Which moves there are. A move costs its length times the weight of the cell that it enters. */
export interface GridRules {
  /** Default: all, which is 8 on one slice and else 26. */
  neighbours?: 4 | 8 | 6 | 18 | 26;
  /** What a diagonal move needs free: its whole box (`strict`, the default), one way round (`loose`) or its end (`any`). */
  corners?: 'strict' | 'loose' | 'any';
  /** `wrap` joins opposite edges. Default `ignore`: walls all round. */
  border?: 'ignore' | 'wrap';
  /** The length of a step along each axis, from 1e-9 to 1e9. Default `[1, 1, 1]`. */
  spacing?: PointLike;
}

export interface SearchOptions {
  /** If the goal is out of reach, go to the reachable cell that is nearest to it. Default false. */
  closest?: boolean;
  /** Fill `GridPath.explored`. Default false. */
  explored?: boolean;
  /** `automatic`, the default, is the fastest that is exact. `none` is Dijkstra. `manhattan` is not exact with diagonals. */
  heuristic?: 'automatic' | 'manhattan' | 'octile' | 'euclidean' | 'none';
}

export interface GridPath {
  status: Status;
  /** 0 without a path. */
  cost: number;
  /** Every cell, with both ends. */
  cells: CellList;
  /** The cells expanded, in order. Jump point search skips most. */
  explored: CellList;
}

/** A grid to search. It lives in WebAssembly memory until `dispose()`. */
export class GridSearch {
  readonly #handle: Handle;

  private constructor(
    handle: Handle,
    readonly size: Readonly<Cell>,
    /** The cell that the rows mark with 2. */
    readonly start?: Cell,
    /** The cell that the rows mark with 3. */
    readonly goal?: Cell,
  ) {
    this.#handle = handle;
  }

  static async create(cells: Cells, rules: GridRules = {}): Promise<GridSearch> {
    const solids = toSolids(cells);
    const handle = await create(loadGrid, 'grid', calls.grid(new Request(), solids, rules));
    return new GridSearch(handle, solids.size, solids.start, solids.goal);
  }

  /** Each value is the cost of entering its cell, at most 1e100, and 0 is a wall. */
  static async fromWeights(weights: Cells, rules: GridRules = {}): Promise<GridSearch> {
    const { size, values } = flatten(weights);
    const call = calls.weightedGrid(new Request(), { size, values: Float64Array.from(values) }, rules);
    return new GridSearch(await create(loadGrid, 'grid', call), size);
  }

  /** The ends default to the marked ones. */
  find(
    from: CellLike | undefined = this.start,
    to: CellLike | undefined = this.goal,
    options: SearchOptions = {},
  ): GridPath {
    if (!from || !to) throw new VoxwayError('give both ends, or mark the start with 2 and the goal with 3');
    return calls.findCells(this.#handle, from, to, options);
  }

  /** Spends time and memory now to make later searches faster, until the next change. Costs stay the same. */
  prepare(): void {
    calls.prepareGrid(this.#handle);
  }

  /** Makes a cell a wall, or frees it with a weight of 1. */
  setCell(cell: CellLike, solid: boolean): void {
    calls.setGridCell(this.#handle, cell, solid);
  }

  /** A weight of 0 makes the cell a wall. */
  setWeight(cell: CellLike, weight: number): void {
    calls.setWeight(this.#handle, cell, weight);
  }

  dispose(): void {
    this.#handle.dispose(calls.disposeGrid);
  }
}
