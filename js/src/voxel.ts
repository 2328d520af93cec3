// Kernels over a whole grid: surface meshes and Life.
import type { ByteCells, CellLike, Cells } from './cells.js';
import type { Handle } from './engine.js';
import * as calls from './generated/voxel.js';
import { loadGrid } from './grid-wasm.js';
import { create } from './load.js';
import type { SizeLike } from './primitives.js';
import { Request } from './wire.js';

/** What lies beyond the edge of a grid. */
export type Border = 'empty' | 'solid' | 'wrap';

/** A box of cells. */
export interface Chunk {
  first: CellLike;
  size: SizeLike;
}

export interface MeshOptions {
  /** Default `empty`. */
  border?: Border;
  /** Merge faces into larger quads, never across materials. Default false. */
  greedy?: boolean;
  /** Mesh only this box of cells, against its real neighbours. Default: every cell. */
  chunk?: Chunk;
}

/** Four vertices for each quad, as the attributes of a `BufferGeometry`. Each cell is a unit cube. */
export interface QuadVertices {
  quads: number;
  /** Unit faces. */
  faces: number;
  positions: Float32Array;
  normals: Float32Array;
  /** For each vertex, the value of its cell. */
  materials: Uint8Array;
}

/** The vertices of the quads, and the index that joins them. */
export interface VoxelMesh extends QuadVertices {
  /** Two triangles for each quad, anticlockwise as seen from the air. */
  indices: Uint32Array;
}

const quadCorners = [0, 1, 2, 0, 2, 3];

/** A face for each side of a solid cell that meets air. In a flat array, values of 1 to 255 are materials. */
export async function mesh(cells: Cells, options: MeshOptions = {}): Promise<VoxelMesh> {
  const call = calls.mesh(new Request(), cells, options);
  const vertices = (await loadGrid()).run(call);
  const indices = new Uint32Array(6 * vertices.quads);
  for (let quad = 0; quad < vertices.quads; quad++) {
    for (let i = 0; i < 6; i++) indices[6 * quad + i] = 4 * quad + quadCorners[i]!;
  }
  return { ...vertices, indices };
}

/** Sets each cell with the chance `density`, from 0 to 1. A seed, a whole number from 0, gives the same cells on every platform. */
export async function randomGrid(size: CellLike, seed: number, density: number): Promise<ByteCells> {
  const call = calls.randomGrid(new Request(), size, seed, density);
  return (await loadGrid()).run(call);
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

  static async create(cells: Cells, options: LifeOptions = {}): Promise<Life> {
    return new Life(await create(loadGrid, 'life', calls.life(new Request(), cells, options)));
  }

  /** Advances one generation, and returns its population. */
  step(): number {
    return calls.stepLife(this.#handle);
  }

  /** A copy of the present generation. */
  cells(): ByteCells {
    return calls.lifeCells(this.#handle);
  }

  dispose(): void {
    this.#handle.dispose(calls.disposeLife);
  }
}
