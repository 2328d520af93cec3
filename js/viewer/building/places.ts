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

export const titleOf = ({ name, number = '' }: Place) =>
  name.includes(number) || (name && !/\d/.test(number)) ? name : `${name} ${number}`;

/** In a venue, a unit that has no name goes by its category, such as "walkway". */
const isCategory = ({ name }: Place) => /^[a-z._]+$/.test(name);

/** Each title, with a serial number wherever a storey has it more than once. */
function distinctTitles(places: readonly Place[]): Map<Place, string> {
  const namesakes = new Map<string, Place[]>();
  for (const place of places)
    namesakes.set(titleOf(place), [...(namesakes.get(titleOf(place)) ?? []), place]);
  const areNeighbours = (a: Place, b: Place) =>
    a !== b && (a.floor === b.floor || Math.abs(asPoint(a.at)[1] - asPoint(b.at)[1]) < 1);
  return new Map(
    [...namesakes].flatMap(([title, all]) =>
      all.map(
        (place, i) =>
          [place, all.some((other) => areNeighbours(place, other)) ? `${title} (${i + 1})` : title] as const,
      ),
    ),
  );
}

export class Places extends Group {
  /** Each by the name that picks it out: its id, where another has its name. */
  readonly byKey = new Map<string, Place>();
  readonly #titles: Map<Place, string>;

  constructor(
    places: readonly Place[],
    private readonly isVenue: boolean,
  ) {
    super();
    this.#titles = distinctTitles(places);
    const uses = new Map<string, number>();
    for (const { name } of places) uses.set(name, (uses.get(name) ?? 0) + 1);
    for (const place of places) {
      const key = uses.get(place.name) === 1 && place.name ? place.name : place.id || place.number;
      if (key) this.byKey.set(key, place);
    }
  }

  /** The keys of those that have a name of their own. */
  get named(): string[] {
    return [...this.byKey].flatMap(([key, place]) => (this.isVenue && isCategory(place) ? [] : [key]));
  }

  pointOf(end: End): Point {
    return typeof end === 'string' ? asPoint(this.byKey.get(end)!.at) : end;
  }

  fillLists(): void {
    for (const side of sides) {
      const options = [...this.byKey].map(
        ([key, place]) => new Option([this.#titles.get(place), place.floor].filter(Boolean).join(' · '), key),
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
    const here = this.named
      .map((key) => ({ place: this.byKey.get(key)!, at: new Vector3(...this.pointOf(key)) }))
      .filter(({ at }) => at.y >= low && at.y < high);
    for (const { place, at } of here.slice(0, mostLabels))
      this.add(label(this.#titles.get(place)!, at.setY(at.y + 1)));
  }
}
