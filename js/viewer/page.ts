// The page's controls and messages. Whatever is shown goes in as text, never as markup.

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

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

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export interface Action {
  label: string;
  run: () => void;
}

export function say(message: string, tone: 'plain' | 'good' | 'bad' = 'plain', action?: Action): void {
  element('message').textContent = message;
  element('status').dataset.tone = tone;
  const button = element('action');
  keepingFocus(button, () =>
    Object.assign(button, {
      hidden: !action,
      textContent: action?.label ?? '',
      onclick: action?.run ?? null,
    }),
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

/** A result and the time that it took, in words. Browsers round their clock to 0.1 ms or more. */
export function timed<T>(task: () => T): [T, string] {
  const start = performance.now();
  const result = task();
  const ms = performance.now() - start;
  return [result, ms < 0.05 ? 'under 0.1 ms' : `${ms.toFixed(1)} ms`];
}
