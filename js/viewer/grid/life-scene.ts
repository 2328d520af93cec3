// 3D Life, with a slider that cuts it open.
import { Box3, Box3Helper, Color, Group, SRGBColorSpace, Vector3 } from 'three';
import { type Cell, Life, randomGrid } from 'voxway/three';
import { control, number, say, sayError, set, showFigures, text } from '../page.js';
import type { ViewerScene } from '../scene.js';
import type { Stage } from '../stage.js';
import { timed } from '../timed.js';
import { Cubes } from './cubes.js';

const size: Cell = [48, 48, 36];
const secondsPerStep = 0.4;
const settings = ['rule', 'density'];

async function seeded(seed: number): Promise<Life> {
  return Life.create(await randomGrid(size, seed, number('density')), { rule: text('rule'), border: 'wrap' });
}

export class LifeScene implements ViewerScene {
  readonly kind = 'life';
  readonly root = new Group();
  readonly bounds = new Box3(new Vector3(), new Vector3(size[0], size[2], size[1]));
  readonly #cubes = new Cubes();
  /** Those of the cells that are shown, and not a rule that is half typed. */
  #settings: Record<string, string> = {};
  #seed = 1;
  #generation = 0;
  #waited = 0;

  private constructor(
    private readonly stage: Stage,
    private life: Life,
  ) {
    this.root.add(this.#cubes, new Box3Helper(this.bounds, 0x9aa7bd));
  }

  static async open(stage: Stage, address: URLSearchParams): Promise<LifeScene> {
    const seededFrom = (fields: URLSearchParams) => {
      for (const name of settings) set(name, fields.get(name) ?? control(name).defaultValue);
      return seeded(1);
    };
    // A rule that is no rule must not lock the scene, whose controls are the way to mend it.
    return new LifeScene(stage, await seededFrom(address).catch(() => seededFrom(new URLSearchParams())));
  }

  start(): void {
    control('slice').max = String(size[2] - 1);
    set('slice', size[2] - 1);
    this.#restart(this.life).catch(sayError);
  }

  address(): Record<string, string> {
    return this.#settings;
  }

  async changed(name: string): Promise<void> {
    if (name === 'reseed') this.#seed++;
    // Each suggested rule has a density at which it lives.
    const suggested = [...control('rule').list!.options].find(({ value }) => value === text('rule'));
    if (name === 'rule' && suggested) set('density', suggested.dataset.density!);
    if (name === 'reseed' || name === 'rule' || name === 'density')
      await this.#restart(await seeded(this.#seed));
    else if (name === 'step') await this.#step();
    else if (name === 'slice') await this.#draw();
  }

  update(seconds: number): boolean {
    this.#waited += seconds;
    if (this.#waited >= secondsPerStep) this.#step().catch(sayError);
    return false;
  }

  dispose(): void {
    this.life.dispose();
  }

  #restart(life: Life): Promise<void> {
    if (life !== this.life) this.life.dispose();
    this.life = life;
    this.#settings = Object.fromEntries(settings.map((name) => [name, text(name)]));
    this.#generation = 0;
    say('3D Life. Move the slice to look inside.');
    showFigures('Generation 0');
    return this.#draw();
  }

  #step(): Promise<void> {
    this.#waited = 0;
    const [population, time] = timed(() => this.life.step());
    if (population === 0) say('Everything has died. Try another density or rule.');
    showFigures(
      `Generation ${++this.#generation}`,
      `${population.toLocaleString('en')} alive`,
      `step ${time}`,
    );
    return this.#draw();
  }

  async #draw(): Promise<void> {
    const colorOf = (slice: number) =>
      new Color().setHSL(0.66 - (0.22 * slice) / size[2], 0.65, 0.58, SRGBColorSpace);
    await this.#cubes.show(size, this.life.cells().values, number('slice'), colorOf);
    this.stage.relight();
  }
}
