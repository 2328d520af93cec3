// Keeps the visitor's choices in the address, and the page in step with them.
import type { Route } from 'voxway/runtime';
import { download, element, make } from '../dom/dom.js';
import { hasIcon, icon } from './icons.js';
import { badge } from './labels.js';
import { SiteMap } from './map.js';
import { duration, language, nameOfKind, say, setLanguage, titleOf } from './phrases.js';
import { legsOf, Router } from './routes.js';
import { SearchBox } from './search-box.js';
import { search, whereabouts } from './search.js';
import { centimetresBetween, type Place, type Site } from './site.js';

type Side = 'from' | 'to';

/** Centimetres of walking that a change of storey counts as, while there is no start to measure from. */
const storeyFarness = 5000;
const shortcuts = ['toilet', 'lift', 'stairs', 'exit', 'reception', 'food'];

function report(tone: 'plain' | 'route' | 'bad', ...parts: (Node | string)[]): void {
  element('status').dataset.tone = tone;
  element('status').replaceChildren(...parts);
}

function reportFailure(error: unknown): void {
  report('bad', say('cannotLoad'));
  console.error(error);
}

class Page {
  #ends: Record<Side, Place | undefined> = { from: undefined, to: undefined };
  /** The end that the next choice sets. */
  #side: Side = 'to';
  #router: Router | undefined;
  /** Counts the updates, so that one that was overtaken shows nothing. */
  #serial = 0;
  readonly #stepFree = element<HTMLInputElement>('step-free');
  readonly #map: SiteMap;
  readonly #box: SearchBox;

  constructor(private readonly site: Site) {
    document.title = element('title').textContent = site.title;
    for (const id of ['language', 'finder', 'stage']) element(id).hidden = false;
    for (const part of document.querySelectorAll<HTMLElement>('[data-icon]'))
      part.append(icon(part.dataset.icon!));
    this.#map = new SiteMap(site, (place) => this.#choose(place));
    this.#box = new SearchBox({
      find: (typed) => this.#find(typed).catch((error: unknown) => (reportFailure(error), [])),
      describe: (place) => [whereabouts(site, place), this.#howFar(place)],
      choose: (place) => {
        this.#choose(place);
        // This also puts a phone's keyboard away.
        if (this.#ends.from && this.#ends.to) element('to').focus();
      },
    });
    this.#listen();
    this.#openAddress();
  }

  #listen(): void {
    for (const side of ['from', 'to'] as const) {
      element(side).onclick = () => {
        this.#showEnds(side);
        this.#box.open();
      };
    }
    element('swap').onclick = () => this.#change({ from: this.#ends.to, to: this.#ends.from });
    element('clear').onclick = () => {
      this.#stepFree.checked = false;
      this.#change({ from: this.#placeOf(this.site.here), to: undefined });
      element('map').focus();
    };
    element('language').onclick = () => {
      setLanguage(language() === 'en' ? 'zh' : 'en');
      this.#change(this.#ends);
    };
    this.#stepFree.onchange = () => this.#change(this.#ends);
    addEventListener('hashchange', () => this.#openAddress());
  }

  #placeOf(id: string | null | undefined): Place | undefined {
    return this.site.places.find((place) => place.id === id);
  }

  #openAddress(): void {
    const address = new URLSearchParams(location.hash.slice(1));
    const [from, to, asked] = [
      address.get('from') ?? this.site.here,
      address.get('to'),
      address.get('language'),
    ];
    setLanguage(asked === 'en' || asked === 'zh' ? asked : this.site.language);
    this.#stepFree.checked = address.get('stepFree') === '1';
    this.#ends = { from: this.#placeOf(from), to: this.#placeOf(to) };
    const isKnown = [from, to].every((id) => !id || this.#placeOf(id));
    this.#update(false).then(() => isKnown || report('bad', say('unknownPlace')), reportFailure);
  }

  #choose(place: Place): void {
    this.#change({ ...this.#ends, [this.#side]: place });
  }

  #change(ends: Record<Side, Place | undefined>): void {
    this.#ends = ends;
    const address = new URLSearchParams({
      ...(ends.from && { from: ends.from.id }),
      ...(ends.to && { to: ends.to.id }),
      ...(this.#stepFree.checked && { stepFree: '1' }),
      ...(language() !== this.site.language && { language: language() }),
    });
    history.replaceState(null, '', `#${address}`);
    this.#update(true).catch(reportFailure);
  }

  /** The end that distances are measured from. */
  get #otherEnd(): Place | undefined {
    return this.#ends[this.#side === 'to' ? 'from' : 'to'];
  }

  async #find(typed: string): Promise<Place[]> {
    const router = (this.#router = await Router.for(this.#stepFree.checked));
    const [start, { storey, camera }] = [this.#otherEnd, this.#map];
    const { centre } = camera;
    return search(this.site, typed, (place) =>
      start
        ? router.length(start, place)
        : centimetresBetween(centre, place.mark) + storeyFarness * Math.abs(place.storey - storey),
    );
  }

  #howFar(place: Place): string {
    const metres = this.#otherEnd && this.#router?.length(this.#otherEnd, place);
    return metres === undefined
      ? ''
      : metres < Infinity
        ? say('metres', Math.round(metres))
        : say('unreachable');
  }

  #showEnds(active: Side): void {
    this.#side = active;
    this.#box.prompt = say(active === 'to' ? 'searchGoal' : 'searchStart');
    for (const side of ['from', 'to'] as const) {
      const place = this.#ends[side];
      element(side).classList.toggle('active', side === active && !place);
      element(side).replaceChildren(
        make('span', { className: 'unseen' }, `${say(side)}: `),
        ...(place ? [make('b', {}, titleOf(place)), ' '] : []),
        make('small', {}, place ? whereabouts(this.site, place) : say('choose')),
      );
    }
  }

  #showControls(): void {
    const { from, to } = this.#ends;
    this.#showEnds(to && !from ? 'from' : 'to');
    element('trip').hidden = element('switch').hidden = !from && !to;
    element('kinds').hidden = to !== undefined;
    Object.assign(element('language'), {
      textContent: say('otherLanguage'),
      lang: language() === 'en' ? 'zh' : 'en',
    });
    element('kinds').replaceChildren(
      ...shortcuts
        .filter((kind) => this.site.places.some((place) => place.offered && place.kind === kind))
        .map((kind) =>
          make('button', { onclick: () => this.#box.open(nameOfKind(kind)) }, badge(kind), nameOfKind(kind)),
        ),
    );
  }

  async #update(glides: boolean): Promise<void> {
    const serial = ++this.#serial;
    const { from, to } = this.#ends;
    const stepFree = this.#stepFree.checked;
    const withoutRoute = (tone: 'plain' | 'bad', message: string) => {
      report(tone, message);
      element('steps').replaceChildren();
      this.#map.show({ from, to, legs: [] }, to ?? from, glides);
    };
    this.#showControls();
    if (!from || !to || from === to)
      withoutRoute('plain', say(!to ? 'needsGoal' : from ? 'alreadyThere' : 'needsStart'));
    const router = await Router.for(stepFree).catch((error: unknown) => {
      withoutRoute('bad', '');
      throw error;
    });
    if (serial !== this.#serial || !from || !to || from === to) return;
    const route = router.route(from, to);
    if (route.status !== 'found')
      return withoutRoute('bad', say(stepFree ? 'noStepFreeRoute' : 'noRoute', titleOf(from), titleOf(to)));
    this.#showDirections(route);
    this.#map.show({ from, to, legs: legsOf(this.site, route) }, from, glides);
  }

  #showDirections({ directions, links, length }: Route): void {
    const seconds = directions.reduce((sum, { time }) => sum + time, 0);
    report('route', make('b', {}, duration(seconds)), ' ', say('metres', Math.round(length)));
    const buttons = directions.map(({ kind, index, text }, i) => {
      const ride = kind === 'link' ? (links.find((link) => link.index === index)?.kind ?? '') : kind;
      const onclick = () => {
        buttons.forEach((button, k) => (button.ariaCurrent = k === i ? 'step' : null));
        this.#map.showStep(index, directions[i + 1]?.index ?? index);
      };
      return make(
        'button',
        { onclick },
        icon(hasIcon(ride) || kind === 'arrive' ? ride : 'go_on'),
        text.replace(/ m\b/g, '\u00a0m'),
      );
    });
    element('steps').replaceChildren(...buttons.map((button) => make('li', {}, button)));
  }
}

download('site.json')
  .then(async (response) => new Page((await response.json()) as Site))
  .catch(reportFailure);
