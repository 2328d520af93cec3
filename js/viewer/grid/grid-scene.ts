// Shortest paths in a layout or a voxel maze.
import {
  Box3,
  BoxGeometry,
  Color,
  Group,
  Mesh,
  MeshStandardMaterial,
  Plane,
  type Raycaster,
  Vector3,
} from 'three';
import type { Cell, Cells, GridPath, Point, SearchOptions } from 'voxway/three';
import { boxFromAddress, boxToAddress, formatPoint, parsePoint } from '../address.js';
import { BlockedCells } from '../blocked-cells.js';
import { Journey, type Side } from '../journey.js';
import { checked, control, number, say, sayError, set, showFigures, text } from '../page.js';
import { discard, type Drag, type ViewerScene } from '../scene.js';
import type { Stage } from '../stage.js';
import { timed } from '../timed.js';
import { Board } from './board.js';
import { Cubes } from './cubes.js';
import { Tiles } from './tiles.js';

const mostTiles = 100_000;
const [early, late] = [new Color(0x35d0c0), new Color(0x8a6cf0)];
const pick = <T>(items: readonly T[]) => items[Math.floor(Math.random() * items.length)];

/** A line of cells in one slice, each of which shares a side with the next. */
function cellsBetween([x, y]: Cell, to: Cell): Cell[] {
  const [across, down] = [to[0] - x, to[1] - y];
  const steps = Math.abs(across) + Math.abs(down);
  return Array.from({ length: steps + 1 }, (_, i) => {
    const columns = Math.round((i * Math.abs(across)) / (steps || 1));
    return [x + Math.sign(across) * columns, y + Math.sign(down) * (i - columns), to[2]];
  });
}

export class GridScene implements ViewerScene {
  readonly kind;
  readonly root = new Group();
  readonly journey = new Journey();
  readonly hero = this.journey.hero;
  readonly bounds;
  path: GridPath | undefined;
  readonly #cubes = new Cubes();
  readonly #explored: Tiles;
  readonly #heavy: Tiles;
  #blocked: BlockedCells | undefined;
  #ends: { from?: Cell; to?: Cell } = {};

  private constructor(
    private readonly stage: Stage,
    private readonly board: Board,
  ) {
    const [width, depth, slices] = board.size;
    this.kind = board.flat ? ('layout' as const) : ('maze' as const);
    this.bounds = new Box3(new Vector3(), new Vector3(width, slices, depth));
    this.#explored = new Tiles(Math.min(board.weights.length, mostTiles), 0.86, 0.012);
    this.#heavy = new Tiles(Math.min(board.weights.length, mostTiles), 1, 0.006);
    const base = new BoxGeometry(width + 0.6, 0.3, depth + 0.6).translate(width / 2, -0.15, depth / 2);
    const floor = Object.assign(new Mesh(base, new MeshStandardMaterial({ color: 0xe4e8ee })), {
      receiveShadow: true,
    });
    this.journey.setBody(board.flat ? 'person' : 'drone', board.flat ? 1 : 1.8);
    this.root.add(floor, this.#cubes, this.#heavy, this.#explored, this.journey);
  }

  static async open(stage: Stage, cells: Cells, address: URLSearchParams): Promise<GridScene> {
    boxFromAddress('diagonals', address);
    const board = await Board.create(cells);
    await board.setDiagonals(checked('diagonals'));
    return new GridScene(stage, board);
  }

  start(address: URLSearchParams): void {
    const { board } = this;
    board.painting = address.get('paint') ?? '';
    const given = (side: Side) =>
      [parsePoint(address.get(side))].find((cell) => cell && board.contains(cell));
    this.#ends = given('from') ? { from: given('from'), to: given('to') } : board.marks;
    control('slice').max = String(board.size[2] - 1);
    set('slice', this.#ends.from?.[2] ?? board.size[2] - 1);
    this.#rebuild().catch(sayError);
  }

  address(): Record<string, string | undefined> {
    const { from, to } = this.#ends;
    return {
      from: from && formatPoint(from),
      to: to && formatPoint(to),
      ...boxToAddress('diagonals'),
      paint: this.board.painting || undefined,
    };
  }

  async changed(name: string): Promise<void> {
    if (name === 'diagonals') await this.board.setDiagonals(checked('diagonals'));
    if (name === 'slice' || name === 'blocked') await this.#rebuild();
    else if (name === 'style') this.journey.restyle();
    else if (name === 'random') this.#randomEnds();
    else if (['diagonals', 'algorithm', 'heuristic', 'explored'].includes(name)) this.#search(true);
  }

  click(ray: Raycaster): void {
    const cell = this.#cellAt(ray, true);
    if (!cell || text('tool') !== 'ends') return;
    if (this.board.weight(cell) === 0)
      return say(`That is a wall, at column ${cell[0]}, row ${cell[1]}. Click a free cell.`, 'bad');
    const { from, to } = this.#ends;
    this.#ends = from && !to ? { from, to: cell } : { from: cell };
    this.#search(false);
  }

  grab(ray: Raycaster): Drag | undefined {
    if (text('tool') !== 'ends') {
      let last = this.#cellAt(ray, true);
      if (!last) return undefined;
      this.#paint([last]);
      return {
        move: (moved) => {
          const cell = this.#cellAt(moved, text('tool') === 'erase');
          if (cell) this.#paint(cellsBetween(last!, (last = cell)));
        },
      };
    }
    const pin = this.journey.pinAt(ray);
    const move = (moved: Raycaster) => {
      moved.ray.origin.add(pin!.slip);
      const cell = this.#cellAt(moved, false);
      if (!cell || this.board.weight(cell) === 0) return;
      this.#ends = { ...this.#ends, [pin!.side]: cell };
      this.#search(true);
    };
    return pin && { move };
  }

  update(seconds: number): boolean {
    return this.journey.update(seconds);
  }

  dispose(): void {
    this.board.search.dispose();
  }

  /** The cell of the shown slice whose floor a ray meets, or with `walls` the first wall on its way there. */
  #cellAt({ ray }: Raycaster, walls: boolean): Cell | undefined {
    const slice = number('slice');
    const [top, bottom] = [slice + 1, slice].map((y) =>
      ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -y), new Vector3()),
    );
    if (!bottom) return undefined;
    const steps = 32;
    const crossed = Array.from({ length: steps + 1 }, (_, i): Cell => {
      const { x, z } = (top ?? ray.origin).clone().lerp(bottom, i / steps);
      return [Math.floor(x), Math.floor(z), slice];
    });
    const wall = crossed.find((cell) => walls && this.board.contains(cell) && this.board.weight(cell) === 0);
    return wall ?? crossed.slice(-1).find((cell) => this.board.contains(cell));
  }

  #paint(cells: Cell[]): void {
    const weight = text('tool') === 'wall' ? 0 : text('tool') === 'weight' ? number('weight') : 1;
    if (cells.every((cell) => this.board.weight(cell) === weight)) return;
    for (const cell of cells) this.board.paint(cell, weight);
    this.#rebuild().catch(sayError);
  }

  #randomEnds(): void {
    const free = this.board.cellsWhere((weight) => weight > 0);
    const [from, to] = [pick(free), pick(free)];
    if (!from || !to) return say('Every cell is a wall.', 'bad');
    this.#ends = { from, to: this.board.search.find(from, to, { closest: true }).cells.at(-1) };
    this.#search(false);
  }

  async #rebuild(): Promise<void> {
    const { board } = this;
    const [top, walls] = [number('slice'), board.walls()];
    const heavy = board.cellsWhere((weight) => weight > 1).filter(([, , z]) => z <= top);
    this.#heavy.show(
      heavy.map((cell) => ({
        cell,
        color: new Color(0xffb020).lerp(new Color(0x8a3a00), board.weight(cell) / 20),
      })),
    );
    if (this.#blocked) discard(this.#blocked);
    this.#blocked =
      board.flat && checked('blocked')
        ? new BlockedCells(
            { walls: { size: board.size, values: walls }, elevation: 1 },
            {},
            Math.max(...board.size),
          )
        : undefined;
    if (this.#blocked) this.root.add(this.#blocked);
    this.#search(true);
    await this.#cubes.show(board.size, walls, top, (slice) =>
      new Color(slice === top ? 0x9fb0cc : 0xeef1f6).multiplyScalar(slice % 2 === top % 2 ? 1 : 0.9),
    );
    this.stage.relight();
  }

  #search(carryOn: boolean): void {
    const { from, to } = this.#ends;
    const dijkstra = text('algorithm') === 'dijkstra';
    const heuristic = dijkstra ? 'none' : (text('heuristic') as SearchOptions['heuristic']);
    control('heuristic').disabled = dijkstra;
    const [path, time] = timed(
      () => from && to && this.board.search.find(from, to, { heuristic, explored: true, closest: true }),
    );
    this.path = path;
    this.#report(time);
    const shown = checked('explored') ? (path?.explored ?? []) : [];
    const tiles = shown.map((cell, i) => ({ cell, color: early.clone().lerp(late, i / shown.length) }));
    const top = number('slice');
    this.#explored.show(tiles.filter(({ cell }) => cell[2] <= top));
    const at = ([x, y, z]: Cell, height = 0): Point => [x + 0.5, z + height, y + 0.5];
    const points = path?.cells.map((cell) => at(cell, this.board.flat ? 0 : 0.5)) ?? [];
    const route = path?.status === 'found' ? { points } : undefined;
    this.journey.show(
      { from: from && at(from), to: to && at(to) },
      route,
      route ? undefined : points.at(-1),
      carryOn,
    );
  }

  #report(time: string): void {
    const { path } = this;
    const overestimates =
      text('algorithm') === 'astar' && text('heuristic') === 'manhattan' && checked('diagonals');
    if (!path)
      say(this.#ends.from ? 'Now click a free cell for the goal.' : 'Click a free cell for a start.');
    else if (path.status === 'found' && overestimates)
      say('Path found. It may be longer than the shortest: Manhattan overestimates diagonals.');
    else if (path.status === 'found') say('Path found. Drag a marker, or click for a new start.', 'good');
    else if (path.status === 'start_blocked') say('No path. The start is in a wall.', 'bad');
    else say('No path. Walls close off the goal; the red sphere is as near as it gets.', 'bad');
    if (!path) return showFigures();
    showFigures(
      path.status === 'found' && `Cost ${path.cost.toFixed(2)}`,
      `${path.explored.length} cells explored`,
      `query ${time}`,
    );
  }
}
