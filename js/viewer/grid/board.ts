// A grid that can be painted and searched.
import { type Cell, type Cells, GridSearch } from 'voxway/three';

/** Beyond this the page would be slow to paint. The command has no such limit. */
const mostCells = 1 << 21;

export class Board {
  readonly size: Readonly<Cell>;
  /** 0 is a wall. */
  readonly weights: Float64Array;
  readonly #unpainted: Float64Array;
  readonly marks: { from?: Cell; to?: Cell };

  private constructor(
    public search: GridSearch,
    cells: Cells,
  ) {
    this.size = search.size;
    this.marks = { from: search.start, to: search.goal };
    this.weights = Float64Array.from((cells as number[][][]).flat(2), (value) => (value === 1 ? 0 : 1));
    this.#unpainted = this.weights.slice();
  }

  static async create(cells: Cells): Promise<Board> {
    const board = new Board(await GridSearch.create(cells), cells);
    if (board.weights.length <= mostCells) return board;
    board.search.dispose();
    throw new Error(`it has more than ${mostCells.toLocaleString('en')} cells. Run: voxway search FILE`);
  }

  get flat(): boolean {
    return this.size[2] === 1;
  }

  contains(cell: Cell): boolean {
    return cell.every((value, axis) => Number.isInteger(value) && value >= 0 && value < this.size[axis]!);
  }

  weight(cell: Cell): number {
    return this.weights[this.#index(cell)]!;
  }

  /** The cells whose weight passes a test. */
  cellsWhere(test: (weight: number, index: number) => boolean): Cell[] {
    const [width, depth] = this.size;
    const cells: Cell[] = [];
    this.weights.forEach((weight, i) => {
      if (test(weight, i))
        cells.push([i % width, Math.floor(i / width) % depth, Math.floor(i / (width * depth))]);
    });
    return cells;
  }

  walls(): Uint8Array {
    return Uint8Array.from(this.weights, (weight) => (weight === 0 ? 1 : 0));
  }

  paint(cell: Cell, weight: number): void {
    this.weights[this.#index(cell)] = weight;
    this.search.setWeight(cell, weight);
  }

  /** What was painted, as text for the address. */
  get painting(): string {
    const changed = this.cellsWhere((weight, i) => weight !== this.#unpainted[i]);
    return changed.map((cell) => [...cell, this.weight(cell)].join()).join('_');
  }

  set painting(text: string) {
    for (const stroke of text.split('_')) {
      const [x = NaN, y = NaN, z = NaN, weight = NaN] = stroke.split(',').map(Number);
      if (this.contains([x, y, z]) && weight >= 0 && weight <= 100) this.paint([x, y, z], weight);
    }
  }

  async setDiagonals(diagonals: boolean): Promise<void> {
    const neighbours = diagonals ? undefined : this.flat ? 4 : 6;
    const search = await GridSearch.create({ size: this.size, values: this.walls() }, { neighbours });
    for (const cell of this.cellsWhere((weight) => weight > 1)) search.setWeight(cell, this.weight(cell));
    this.search.dispose();
    this.search = search;
  }

  #index([x, y, z]: Cell): number {
    return x + this.size[0] * (y + this.size[1] * z);
  }
}
