// Kernels over a whole grid: surface meshes and Life.
import {
  type ByteCells,
  type CellLike,
  type Cells,
  readSolids,
  toSolids,
  writeCell,
  writeSize,
  writeSolids,
} from './cells.js';
import type { Handle } from './engine.js';
import { create, loadEngine } from './load.js';
import { Request } from './wire.js';

const borders = ['empty', 'solid', 'wrap'] as const;

/** What lies beyond the edge of a grid. */
export type Border = (typeof borders)[number];

export interface MeshOptions {
  /** Default `empty`. */
  border?: Border;
  /** Merge faces into larger quads, never across materials. Default false. */
  greedy?: boolean;
  /** Mesh only this box of cells, against its real neighbours. Default: every cell. */
  chunk?: { first: CellLike; size: CellLike };
}

/** Four vertices for each quad, as the attributes of a `BufferGeometry`. Each cell is a unit cube. */
export interface VoxelMesh {
  quads: number;
  /** Unit faces. */
  faces: number;
  positions: Float32Array;
  normals: Float32Array;
  /** For each vertex, the value of its cell. */
  materials: Uint8Array;
  /** Two triangles for each quad, anticlockwise as seen from the air. */
  indices: Uint32Array;
}

const quadCorners = [0, 1, 2, 0, 2, 3];

/** A face for each side of a solid cell that meets air. In a flat array, values of 1 to 255 are materials. */
export async function mesh(
  cells: Cells,
  { border = 'empty', greedy, chunk }: MeshOptions = {},
): Promise<VoxelMesh> {
  const out = writeSolids(new Request(), toSolids(cells)).choice(borders, border, 'border').flag(greedy);
  out.flag(chunk !== undefined);
  if (chunk) writeSize(writeCell(out, chunk.first), chunk.size);
  const reply = (await loadEngine('grid')).call('mesh', out);
  const quads = reply.number();
  return {
    quads,
    faces: reply.number(),
    positions: new Float32Array(reply.bytes()),
    normals: new Float32Array(reply.bytes()),
    materials: new Uint8Array(reply.bytes()),
    indices: new Uint32Array(6 * quads).map((_, i) => 4 * Math.floor(i / 6) + quadCorners[i % 6]!),
  };
}

/** Sets each cell with the chance `density`, from 0 to 1. A seed, a whole number from 0, gives the same cells on every platform. */
export async function randomGrid(size: CellLike, seed: number, density: number): Promise<ByteCells> {
  const out = writeSize(new Request(), size).seed(seed).number(density);
  return readSolids((await loadEngine('grid')).call('random_grid', out));
}

export interface LifeOptions {
  /** The counts at which a cell is born and survives, as in `B3/S45` (the default) or `B13-14,17-19/S13-26`. */
  rule?: string;
  /** Default 26. 4 and 8 count within each slice. */
  neighbours?: 4 | 8 | 6 | 18 | 26;
  /** Default `empty`. */
  border?: Border;
}

/** A cellular automaton. It lives in WebAssembly memory until `dispose()`. */
export class Life {
  readonly #handle: Handle;

  private constructor(handle: Handle) {
    this.#handle = handle;
  }

  static async create(cells: Cells, { rule, neighbours, border = 'empty' }: LifeOptions = {}): Promise<Life> {
    const out = writeSolids(new Request(), toSolids(cells)).flag(rule !== undefined);
    if (rule !== undefined) out.text(rule);
    return new Life(await create('life', 'life', out.option(neighbours).choice(borders, border, 'border')));
  }

  /** Advances one generation, and returns its population. */
  step(): number {
    return this.#handle.call('step_life').number();
  }

  /** A copy of the present generation. */
  cells(): ByteCells {
    return readSolids(this.#handle.call('life_cells'));
  }

  dispose(): void {
    this.#handle.dispose();
  }
}
