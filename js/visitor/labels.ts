// Names, icons and pins over the plan. They keep their size, and each shows only where it covers no earlier one.
import type { ZoomTransform } from 'd3-zoom';
import { type Edges, make, touch } from '../dom/dom.js';
import { hasIcon, icon } from './icons.js';
import { nameOf, numberOf } from './phrases.js';
import { type Box, centimetresBetween, type Dot, type Place } from './site.js';

export interface Label {
  at: Dot;
  /** Ways to show it, best first. Each is centred on `at`, or moved from there by its style's margins. */
  forms: HTMLElement[];
  /** The room that a form has to fit in, unless it is only an icon. */
  within?: Box | undefined;
  /** It is shown whatever it covers. */
  always?: boolean;
}

/** It keeps a number such as "A0-02" on one line. */
const wordJoiner = '\u2060';
/** Centimetres between the points of a route that names keep off. */
const routeSpacing = 40;

export function badge(kind: string): HTMLElement {
  const made = make('span', { className: 'badge' }, icon(kind));
  made.dataset.kind = kind;
  return made;
}

function labelOf(place: Place): Label {
  const { kind, name, mark, box } = place;
  const number = numberOf(place);
  const form = (className: string, ...parts: (Node | string)[]) => {
    const made = make('div', { className }, ...parts);
    Object.assign(made.dataset, { place: place.id, kind });
    return made;
  };
  const isSigned = hasIcon(kind) && (kind !== 'exit' || !box);
  const sign = () => (isSigned ? [badge(kind)] : []);
  const text = () => make('span', {}, nameOf(place).replace(/-(?=\d)/g, `-${wordJoiner}`));
  const numbered = () => (number ? [make('small', {}, number)] : []);
  const short = number || /\S*\d\d\S*/.exec(name)?.[0];
  const isSpelt = !isSigned || (name !== '' && !['stairs', 'escalator', 'lift', 'exit'].includes(kind));
  const forms = [
    ...(isSpelt ? ['wide', 'narrow'].map((width) => form(width, ...sign(), text(), ...numbered())) : []),
    ...(isSigned ? [form('sign', ...sign())] : short ? [form('wide', make('small', {}, short))] : []),
  ];
  return { at: mark, forms, within: box };
}

/** Facilities come first, and then the larger rooms. */
export function labelsOf(places: readonly Place[]): Label[] {
  const order = ['toilet', 'lift', 'exit', 'stairs', 'escalator'];
  const rank = ({ kind }: Place) =>
    order.includes(kind) ? order.indexOf(kind) : kind === 'corridor' ? 9 : 8;
  const area = ({ box = [0, 0, 0, 0] }: Place) => (box[2] - box[0]) * (box[3] - box[1]);
  return places
    .filter(({ offered, kind, box }) => offered || (kind === 'lift' && box))
    .sort((a, b) => rank(a) - rank(b) || Number(b.offered) - Number(a.offered) || area(b) - area(a))
    .map(labelOf);
}

export class Labels {
  #labels: readonly Label[] = [];
  #route: Dot[] = [];
  /** Each form's edges, from its label's point. */
  #edges = new Map<HTMLElement, Edges>();

  constructor(private readonly layer: HTMLElement) {}

  /** Names keep off the `lines` of a route. */
  set(labels: readonly Label[], lines: readonly Dot[][]): void {
    this.#route = lines.flatMap((line) => line.slice(1).flatMap((to, i) => dotsAlong(line[i]!, to)));
    this.#labels = labels;
    const forms = labels.flatMap((label) => label.forms);
    for (const form of forms) Object.assign(form, { hidden: false }).style.translate = '';
    this.layer.replaceChildren(...forms.toReversed());
    const { x, y } = this.layer.getBoundingClientRect();
    this.#edges = new Map(forms.map((form) => [form, moved(form.getBoundingClientRect(), [-x, -y])]));
  }

  arrange(transform: ZoomTransform): void {
    const view = { left: 0, top: 0, right: this.layer.clientWidth, bottom: this.layer.clientHeight };
    const taken: Edges[] = [];
    const route = this.#route.map((dot) =>
      moved({ left: 0, top: 0, right: 0, bottom: 0 }, transform.apply(dot)),
    );
    for (const { at, forms, within, always } of this.#labels) {
      const pixel = transform.apply(at);
      const fits = (form: HTMLElement) => {
        const edges = moved(this.#edges.get(form)!, pixel);
        const isInView = always ? edges.left > 0 && edges.right < view.right : touch(edges, view);
        if (!isInView || taken.some((other) => touch(edges, other))) return false;
        if (always || form.className === 'sign') return true;
        const isSmall =
          !within ||
          (edges.right - edges.left + 4 < (within[2] - within[0]) * transform.k &&
            edges.bottom - edges.top < (within[3] - within[1]) * transform.k);
        return isSmall && !route.some((dot) => touch(edges, dot));
      };
      const chosen = forms.find(fits) ?? (always ? forms[0] : undefined);
      for (const form of forms) form.hidden = form !== chosen;
      if (!chosen) continue;
      chosen.style.translate = `${Math.round(pixel[0])}px ${Math.round(pixel[1])}px`;
      taken.push(moved(this.#edges.get(chosen)!, pixel.map(Math.round) as Dot));
    }
  }
}

function moved({ left, top, right, bottom }: Edges, [x, y]: Dot): Edges {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

function dotsAlong(from: Dot, to: Dot): Dot[] {
  const count = Math.ceil(centimetresBetween(from, to) / routeSpacing);
  return Array.from(
    { length: count },
    (_, i) => from.map((start, axis) => start + ((to[axis]! - start) * i) / count) as Dot,
  );
}
