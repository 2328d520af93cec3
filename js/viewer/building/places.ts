// Named places: their labels in the scene, and the From and To lists.
import { Group, Vector3 } from 'three';
import type { Place, Point } from 'voxway/three';
import { type Side, sides } from '../journey.js';
import { label } from '../labels.js';
import { checked, control, set } from '../page.js';
import { discard } from '../scene.js';
import { asPoint } from './frame.js';

/** Each label is an element that is moved and measured in every frame, whether it has room or not. */
const mostLabels = 300;

/** A point in the viewer's frame, or a place's name or number. */
export type End = Point | string;

const byName = new Intl.Collator(undefined, { numeric: true });

const titleOf = ({ name, number = '' }: Place) => (name.includes(number) ? name : `${name} ${number}`);

export class Places extends Group {
  /** Each by the name that picks it out: its id, where another has its name. */
  readonly byKey = new Map<string, Place>();

  constructor(places: readonly Place[]) {
    super();
    const uses = new Map<string, number>();
    for (const { name } of places) uses.set(name, (uses.get(name) ?? 0) + 1);
    for (const place of places) {
      const key = uses.get(place.name) === 1 && place.name ? place.name : place.id || place.number;
      if (key) this.byKey.set(key, place);
    }
  }

  pointOf(end: End): Point {
    return typeof end === 'string' ? asPoint(this.byKey.get(end)!.at) : end;
  }

  fillLists(): void {
    for (const side of sides) {
      const options = [...this.byKey].map(
        ([key, place]) => new Option([titleOf(place), place.floor].filter(Boolean).join(' · '), key),
      );
      options.sort((a, b) => byName.compare(a.text, b.text));
      const unnamed = Object.assign(new Option('A point on the floor', ''), { disabled: true });
      control<HTMLSelectElement>(side).replaceChildren(unnamed, ...options);
    }
  }

  select(side: Side, end: End | undefined): void {
    set(side, typeof end === 'string' ? end : '');
  }

  showLabels(low: number, high: number): void {
    [...this.children].forEach(discard);
    if (!checked('places')) return;
    const here = [...this.byKey]
      .map(([key, place]) => ({ place, at: new Vector3(...this.pointOf(key)) }))
      .filter(({ at }) => at.y >= low && at.y < high);
    for (const { place, at } of here.slice(0, mostLabels)) this.add(label(titleOf(place), at.setY(at.y + 1)));
  }
}
