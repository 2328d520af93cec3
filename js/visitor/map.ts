// The map: one storey's plan, with its part of the route.
import { element, make } from '../dom/dom.js';
import { Camera } from './camera.js';
import { icon, shape } from './icons.js';
import { type Label, Labels, labelsOf } from './labels.js';
import { nameOfKind, say, titleOf } from './phrases.js';
import type { Leg } from './routes.js';
import { type Box, boxAround, centimetresBetween, type Dot, type Place, type Site } from './site.js';

export interface Shown {
  from?: Place | undefined;
  to?: Place | undefined;
  legs: readonly Leg[];
}

const cornersOf = ([left, top, right, bottom]: Box): Dot[] => [
  [left, top],
  [right, bottom],
];
const line = (kind: string, dots: readonly Dot[]) =>
  shape('polyline', { class: kind, points: dots.join(' ') });

export class SiteMap {
  readonly camera: Camera;
  storey = 0;
  readonly #labels = new Labels(element('labels'));
  #shown: Shown = { legs: [] };

  constructor(
    private readonly site: Site,
    choose: (place: Place) => void,
  ) {
    const map = element('map');
    const whole = boxAround([
      ...site.storeys.flatMap(({ box }) => cornersOf(box)),
      ...site.places.map(({ mark }) => mark),
    ]);
    this.camera = new Camera(map, whole, () => this.#arrange());
    map.addEventListener('click', ({ target }) => {
      const id = (target as Element).closest<HTMLElement>('[data-place]')?.dataset.place;
      const place = site.places.find((one) => one.id === id && one.offered);
      if (place) choose(place);
    });
    element('zoom-in').onclick = () => this.camera.zoomBy(1.5);
    element('zoom-out').onclick = () => this.camera.zoomBy(1 / 1.5);
    element('zoom-fit').onclick = () => this.camera.show(site.storeys[this.storey]!.box);
    element('storeys').hidden = site.storeys.length < 2;
    element('storeys').append(
      ...site.storeys.map(({ name }, i) => make('button', { onclick: () => this.#visit(i) }, name)),
    );
  }

  /** Shows the start of the route, or else the storey of `focus`. */
  show(shown: Shown, focus: Place | undefined, glides: boolean): void {
    this.#shown = shown;
    const ground = this.site.storeys.findLastIndex(({ elevation }) => elevation < 0.5);
    this.#draw(shown.legs[0]?.storey ?? focus?.storey ?? Math.max(ground, 0));
    this.camera.show(this.#subject(focus), glides);
  }

  /** Shows the route's points from `first` to `last`, as far as they are on the storey of the first. */
  showStep(first: number, last: number): void {
    const leg = this.#shown.legs.findLast((one) => one.first <= first)!;
    const dots = leg.dots.slice(first - leg.first, last - leg.first + 1);
    this.#draw(leg.storey);
    element('route').append(line('step', [dots[0]!, ...dots]));
    this.camera.show(withContext(dots));
  }

  #visit(storey: number): void {
    this.#draw(storey);
    this.camera.show(this.#subject());
  }

  #subject(focus?: Place): Box {
    const { legs, to } = this.#shown;
    const dots = legs.flatMap((leg) => (leg.storey === this.storey ? leg.dots : []));
    if (dots.length > 0) return withContext([...dots, ...(to?.storey === this.storey ? [to.mark] : [])]);
    const { box } = this.site.storeys[this.storey]!;
    if (!focus) return box;
    // As much of the storey as is within a short walk.
    const reach = 4000;
    const [x, y] = focus.mark;
    const around = boxAround([...cornersOf(box), focus.mark]);
    return [x - reach, y - reach, x + reach, y + reach].map((side, i) =>
      (i < 2 ? Math.max : Math.min)(side, around[i]!),
    ) as Box;
  }

  #draw(storey: number): void {
    this.storey = storey;
    const { from, to, legs } = this.#shown;
    const plan = this.site.storeys[storey]!;
    const places = this.site.places.filter((place) => place.storey === storey);
    const layer = (name: 'ground' | 'building' | 'floor' | 'treads' | 'walls') =>
      shape('path', { class: name, d: plan[name] });
    const room = (place: Place) =>
      shape('path', {
        class: `room${place.offered ? ' offered' : ''}${place === to ? ' goal' : ''}`,
        d: place.outline!,
        'data-kind': place.kind,
        'data-place': place.id,
      });
    const rooms = places.filter(({ outline }) => outline);
    // Corridors go first, as a hall's outline often takes in the shops that stand in it.
    const [halls, others] = [true, false].map((is) =>
      rooms.filter(({ kind }) => (kind === 'corridor') === is),
    );
    element('plan').replaceChildren(
      ...(['ground', 'building', 'floor'] as const).map(layer),
      ...[...halls!, ...others!].map(room),
      ...(['treads', 'walls'] as const).map(layer),
    );
    const own = legs.filter((leg) => leg.storey === storey);
    element('route').replaceChildren(
      ...['casing', 'line', 'flow'].flatMap((kind) => own.map(({ dots }) => line(kind, dots))),
    );
    this.#labels.set(
      [...this.#pins(), ...labelsOf(places.filter((place) => place !== from && place !== to))],
      own.map(({ dots }) => dots),
    );
    this.#markStoreys();
    this.#arrange();
  }

  #pins(): Label[] {
    const { from, to, legs } = this.#shown;
    const labels: Label[] = [];
    const pin = (at: Dot, className: string, ...parts: Node[]) =>
      labels.push({ at, always: true, forms: [make('div', { className }, ...parts)] });
    // A tag keeps off the stretch of route that leads from its pin.
    const tag = (
      stretch: readonly Dot[],
      className: string,
      text: string,
      onclick: (() => void) | null = null,
    ) => {
      const at = stretch[0]!;
      const [x, y] = stretch.find((dot) => centimetresBetween(dot, at) > 100) ?? [at[0], at[1] + 1];
      const sides = y - at[1] > -Math.abs(x - at[0]) / 3 ? ['above', 'below'] : ['below', 'above'];
      const form = (side: string) => make('div', { className: `tag ${className} ${side}`, onclick }, text);
      labels.push({ at, always: true, forms: [...sides, 'before', 'after'].map(form) });
    };
    const stretchAt = (place: Place | undefined, leg: Leg | undefined) =>
      place && (leg ?? place).storey === this.storey ? (leg?.dots ?? [place.mark]) : undefined;
    const [start, goal] = [stretchAt(from, legs[0]), stretchAt(to, legs.at(-1))?.toReversed()];
    if (start) pin(start[0]!, 'pin from');
    if (goal) pin(goal[0]!, 'pin to', icon('place'));
    if (goal) tag(goal, 'to', titleOf(to!));
    if (start) tag(start, 'from', from!.id === this.site.here ? nameOfKind('here') : titleOf(from!));
    legs.forEach(({ storey, dots }, i) => {
      if (storey !== this.storey) return;
      if (i > 0) pin(dots[0]!, 'pin change');
      // Where the stairs only pass a storey, the tag names the one that they lead to.
      const next = legs.slice(i + 1).find((leg) => !leg.isPassed);
      if (!next) return;
      const text = say(next.storey > storey ? 'upTo' : 'downTo', this.site.storeys[next.storey]!.name);
      pin(dots.at(-1)!, 'pin change');
      tag(dots.toReversed(), 'change', text, () => this.#visit(next.storey));
    });
    return labels;
  }

  #markStoreys(): void {
    [...element('storeys').children].forEach((button, i) => {
      const isOnRoute = this.#shown.legs.some(({ storey, isPassed }) => storey === i && !isPassed);
      button.ariaPressed = String(i === this.storey);
      button.ariaLabel = isOnRoute ? say('onRoute', this.site.storeys[i]!.name) : null;
      button.classList.toggle('on-route', isOnRoute);
      if (i === this.storey) button.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    });
  }

  #arrange(): void {
    element('world').setAttribute('transform', this.camera.transform.toString());
    this.#labels.arrange(this.camera.transform);
  }
}

/** With some of the rooms round about. */
function withContext(dots: readonly Dot[]): Box {
  const context = 250;
  return boxAround(dots).map((side, i) => side + (i < 2 ? -context : context)) as Box;
}
