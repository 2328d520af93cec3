// Exact shortest paths over cells.
import { type PointLike, type Status, statuses, VoxwayError } from './base.js';
import { type Cell, type CellLike, type Cells, flatten, toSolids, writeCell, writeSolids } from './cells.js';
import type { Handle } from './engine.js';
import { create } from './load.js';
import { type Reply, Request } from './wire.js';

const cornerRules = ['strict', 'loose', 'any'] as const;
const heuristics = ['automatic', 'manhattan', 'octile', 'euclidean', 'none'] as const;
const borders = ['ignore', 'wrap'] as const;

/** Which moves there are. A move costs its length times the weight of the cell that it enters. */
export interface GridRules {
  /** Default: all, which is 8 on one slice and else 26. */
  neighbours?: 4 | 8 | 6 | 18 | 26;
  /** What a diagonal move needs free: its whole box (`strict`, the default), one way round (`loose`) or its end (`any`). */
  corners?: (typeof cornerRules)[number];
  /** `wrap` joins opposite edges. Default `ignore`: walls all round. */
  border?: (typeof borders)[number];
  /** The length of a step along each axis, from 1e-9 to 1e9. Default `[1, 1, 1]`. */
  spacing?: PointLike;
}

export interface SearchOptions {
  /** If the goal is out of reach, go to the reachable cell that is nearest to it. Default false. */
  closest?: boolean;
  /** Fill `GridPath.explored`. Default false. */
  explored?: boolean;
  /** `automatic`, the default, is the fastest that is exact. `none` is Dijkstra. `manhattan` is not exact with diagonals. */
  heuristic?: (typeof heuristics)[number];
}

export interface GridPath {
  status: Status;
  /** 0 without a path. */
  cost: number;
  /** Every cell, with both ends. */
  cells: Cell[];
  /** The cells expanded, in order. Jump point search skips most. */
  explored: Cell[];
}

function writeRules(out: Request, rules: GridRules): Request {
  const { neighbours = 0, corners = 'strict', border = 'ignore', spacing = [1, 1, 1] } = rules;
  return out
    .number(neighbours)
    .choice(cornerRules, corners, 'corners')
    .choice(borders, border, 'border')
    .point(spacing);
}

function readCells(reply: Reply): Cell[] {
  const values = reply.integers();
  const cells = new Array<Cell>(values.length / 3);
  for (let i = 0; i < cells.length; i++) cells[i] = [values[3 * i]!, values[3 * i + 1]!, values[3 * i + 2]!];
  return cells;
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
    const handle = await create('grid', 'grid', writeRules(writeSolids(new Request(), solids), rules));
    return new GridSearch(handle, solids.size, solids.start, solids.goal);
  }

  /** Each value is the cost of entering its cell, at most 1e100, and 0 is a wall. */
  static async fromWeights(weights: Cells, rules: GridRules = {}): Promise<GridSearch> {
    const { size, values } = flatten(weights);
    const request = writeRules(writeCell(new Request(), size).bytes(Float64Array.from(values)), rules);
    return new GridSearch(await create('grid', 'weighted_grid', request), size);
  }

  /** The ends default to the marked ones. */
  find(
    from: CellLike | undefined = this.start,
    to: CellLike | undefined = this.goal,
    options: SearchOptions = {},
  ): GridPath {
    if (!from || !to) throw new VoxwayError('give both ends, or mark the start with 2 and the goal with 3');
    const reply = this.#handle.call('find_cells', (out) => {
      writeCell(writeCell(out, from), to).flag(options.closest).flag(options.explored);
      out.choice(heuristics, options.heuristic ?? 'automatic', 'heuristic');
    });
    return {
      status: reply.choice(statuses),
      cost: reply.number(),
      cells: readCells(reply),
      explored: readCells(reply),
    };
  }

  /** Spends time and memory now to make later searches faster, until the next change. Costs stay the same. */
  prepare(): void {
    this.#handle.call('prepare_grid');
  }

  /** Makes a cell a wall, or frees it with a weight of 1. */
  setCell(cell: CellLike, solid: boolean): void {
    this.#handle.call('set_grid_cell', (out) => writeCell(out, cell).flag(solid));
  }

  /** A weight of 0 makes the cell a wall. */
  setWeight(cell: CellLike, weight: number): void {
    this.#handle.call('set_weight', (out) => writeCell(out, cell).number(weight));
  }

  dispose(): void {
    this.#handle.dispose();
  }
}
