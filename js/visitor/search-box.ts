// The search box and its list, as the WAI-ARIA pattern for a combobox has them.
import { element, make } from '../dom/dom.js';
import { badge } from './labels.js';
import { say, titleOf } from './phrases.js';
import type { Place } from './site.js';

const mostListed = 40;

interface Sources {
  find(typed: string): Promise<Place[]>;
  /** Where a place is, and how far away. */
  describe(place: Place): [string, string];
  choose(place: Place): void;
}

export class SearchBox {
  readonly #input = element<HTMLInputElement>('search');
  readonly #list = element('results');
  #places: Place[] = [];
  #active = 0;
  /** Counts the searches, so that one that was overtaken shows nothing. */
  #serial = 0;
  #listed = Promise.resolve();

  constructor(private readonly sources: Sources) {
    const input = this.#input;
    for (const type of ['input', 'click']) input.addEventListener(type, () => this.#search());
    input.addEventListener('keydown', (event) => this.#press(event));
    input.addEventListener('blur', () => this.#close());
    // The focus stays in the box while the list is used.
    element('popup').addEventListener('mousedown', (event) => event.preventDefault());
  }

  set prompt(text: string) {
    this.#input.placeholder = this.#input.ariaLabel = text;
  }

  open(typed = ''): void {
    this.#input.value = typed;
    this.#input.focus();
    this.#search();
  }

  #search(): void {
    const serial = ++this.#serial;
    this.#listed = this.sources.find(this.#input.value).then((places) => {
      if (serial === this.#serial) this.#show(places);
    });
  }

  #show(places: Place[]): void {
    this.#places = places.slice(0, mostListed);
    this.#list.replaceChildren(
      ...this.#places.map((place, i) => {
        const [where, far] = this.sources.describe(place);
        return make(
          'li',
          { id: `result-${i}`, role: 'option', onclick: () => this.#choose(place) },
          badge(place.kind),
          make('span', {}, make('b', {}, titleOf(place)), ' ', make('small', {}, where)),
          ' ',
          make('small', {}, far),
        );
      }),
    );
    element('nothing').hidden = places.length > 0;
    element('count').textContent = places.length > 0 ? say('count', places.length) : say('nothing');
    element('popup').hidden = false;
    this.#input.ariaExpanded = 'true';
    this.#activate(0);
  }

  #activate(index: number): void {
    this.#active = index;
    [...this.#list.children].forEach((option, i) => (option.ariaSelected = String(i === index)));
    this.#input.setAttribute('aria-activedescendant', this.#list.children[index]?.id ?? '');
    this.#list.children[index]?.scrollIntoView({ block: 'nearest' });
  }

  #close(): void {
    this.#serial++;
    this.#places = [];
    element('popup').hidden = true;
    this.#input.ariaExpanded = 'false';
    this.#input.removeAttribute('aria-activedescendant');
  }

  #choose(place: Place | undefined): void {
    if (!place) return;
    this.#input.value = '';
    this.#close();
    this.sources.choose(place);
  }

  #press(event: KeyboardEvent): void {
    // These keys belong to an input method while it is composing.
    if (event.isComposing) return;
    const { length } = this.#places;
    if (event.key === 'Escape') this.#close();
    else if (event.key === 'Enter') void this.#listed.then(() => this.#choose(this.#places[this.#active]));
    else if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    else if (length === 0) this.#search();
    else this.#activate((this.#active + (event.key === 'ArrowUp' ? length - 1 : 1)) % length);
    event.preventDefault();
  }
}
