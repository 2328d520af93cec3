// The page's controls and messages.
import { element } from '../dom/dom.js';

export { element, make } from '../dom/dom.js';

export const form = element<HTMLFormElement>('controls');

/** The control of this name. A group of radio buttons has a `value` too. */
export function control<T extends Element = HTMLInputElement>(name: string): T {
  return form.elements.namedItem(name) as T;
}

export const text = (name: string) => control(name).value;
export const number = (name: string) => Number(text(name));
export const checked = (name: string) => control(name).checked;

export function set(name: string, value: string | number): void {
  control(name).value = String(value);
  showValues();
}

export function setPaused(paused: boolean): void {
  control('paused').checked = paused;
  showValues();
}

/** Runs a change to a part of the page. If that takes away what had the focus, the scene gets it. */
export function keepingFocus(part: HTMLElement, change: () => void): void {
  const focused = document.activeElement;
  const wasInside = part.contains(focused);
  change();
  if (wasInside && !(focused as HTMLElement).offsetParent) element('canvas').focus();
}

/** Writes each slider's value beside it, and on the play button what a press would do. */
export function showValues(): void {
  element('play').textContent = checked('paused') ? 'Play' : 'Pause';
  for (const output of form.querySelectorAll('output')) {
    output.value = (output.previousElementSibling as HTMLInputElement).value + (output.dataset.unit ?? '');
  }
}

export function showControlsFor(kind: string): void {
  for (const part of form.querySelectorAll<HTMLElement>('[data-for]')) {
    part.hidden = !part.dataset.for!.split(' ').includes(kind);
  }
}

export interface Action {
  label: string;
  run: () => void;
}

type Message = [text: string, tone: 'plain' | 'good' | 'bad', action: Action | undefined];

const noteMilliseconds = 8000;
/** What a note covers. */
let standing: Message = ['', 'plain', undefined];
let noteTimer: number | undefined;

function showMessage([message, tone, action]: Message, isNote: boolean): void {
  clearTimeout(noteTimer);
  element('message').textContent = message;
  element('status').dataset.tone = tone;
  element('figures').hidden = isNote;
  keepingFocus(element('status'), () => {
    element('close').hidden = !isNote;
    Object.assign(element('action'), {
      hidden: !action,
      textContent: action?.label ?? '',
      onclick: action?.run ?? null,
    });
  });
}

export function say(message: string, tone: Message[1] = 'plain', action?: Action): void {
  showMessage((standing = [message, tone, action]), false);
}

/** A passing message. It gives way to the last one when it is closed, or when it has been left alone a while. */
export function note(message: string, action?: Action): void {
  showMessage([message, 'bad', action], true);
  const close = () => showMessage(standing, false);
  element('close').onclick = close;
  noteTimer = window.setTimeout(
    () => element('status').matches(':focus-within') || close(),
    noteMilliseconds,
  );
}

export function sayError(error: unknown, prefix = ''): void {
  say(prefix + (error instanceof Error ? error.message : String(error)), 'bad');
}

export function showFigures(...figures: (string | false)[]): void {
  element('figures').textContent = figures.filter(Boolean).join(' · ');
}

/** `undefined` hides the bar. */
export function showProgress(share: number | undefined): void {
  Object.assign(element<HTMLProgressElement>('progress'), { hidden: share === undefined, value: share ?? 0 });
}
