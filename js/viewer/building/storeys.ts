// The storey picker, and the heights that belong to each storey.
import type { Floor } from 'voxway/three';
import { element, make, set, text } from '../page.js';

/** Metres above its floor at which a storey is cut: over doors and racks, and under most ceilings. */
const cutHeight = 2.27;
/** Metres under the next floor that a cut keeps, so that it does not pass through that floor's slab. */
const underSlab = 0.563;
/** Metres below its floor at which a storey begins, so that the top of a stair belongs to it. */
const reachBelow = 1;

export class Storeys {
  /** A storey that is chosen by name is cut no higher than this. */
  ceiling = Infinity;

  /** Lowest first, and at least one. */
  constructor(readonly floors: readonly Floor[]) {}

  fillPicker(): void {
    const choices = [
      ['auto', 'Auto'],
      ['all', 'All'],
      ...this.floors.map(({ name }, i) => [String(i), name]).reverse(),
    ];
    element('storeys').replaceChildren(
      ...choices.map(([value, name = '']) =>
        make(
          'label',
          { title: value === 'auto' ? "The walker's storey" : name },
          make('input', { type: 'radio', name: 'storey', value }),
          make('span', {}, name),
        ),
      ),
    );
    set('storey', 'auto');
  }

  at(y: number): number {
    return Math.max(
      0,
      this.floors.findLastIndex(({ elevation }) => elevation - reachBelow <= y),
    );
  }

  /** The storey to show for a walker at height `y`, and where to cut the model, if anywhere. */
  chosen(y: number): { index: number; cut: number | undefined } {
    const choice = text('storey');
    const index = choice === 'auto' || choice === 'all' ? this.at(y) : Number(choice);
    const { elevation } = this.floors[index]!;
    const next = this.floors[index + 1]?.elevation ?? Infinity;
    // On a hill or a high stair the cut rises with the walker, a metre at a time. Faces lie at round heights.
    const wanted = Math.max(
      elevation + cutHeight,
      choice === 'auto' ? Math.ceil(y + 0.2) + 0.013 : -Infinity,
    );
    const cut = Math.max(
      elevation + 0.5,
      Math.min(wanted, next - underSlab, choice === 'auto' ? Infinity : this.ceiling),
    );
    return { index, cut: choice === 'all' ? undefined : cut };
  }

  heights(index: number): [low: number, high: number] {
    const start = (i: number) => (this.floors[i]?.elevation ?? Infinity) - reachBelow;
    return [index === 0 ? -Infinity : start(index), start(index + 1)];
  }
}
