// What the viewer and the page for visitors both need. Whatever is shown goes in as text, never as markup.

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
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

export async function download(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} gave HTTP status ${response.status}`);
  return response;
}

export type Edges = Pick<DOMRect, 'left' | 'top' | 'right' | 'bottom'>;

/** Pixels kept free between two labels. */
const spacing = 3;

export function touch(a: Edges, b: Edges): boolean {
  const across = Math.max(a.left - b.right, b.left - a.right);
  const down = Math.max(a.top - b.bottom, b.top - a.bottom);
  return across < spacing && down < spacing;
}
