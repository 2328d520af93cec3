// Line drawings on a grid of 24.

const drawings: Record<string, string | undefined> = {
  toilet: 'M7 3.4v.2M17 3.4v.2M5 8h4v6H5zM6 14v7M8 14v7M16 8h2l2 8h-6zM16 16v5M18 16v5',
  lift: 'M5 3h14v18H5zM9.5 10 12 7l2.5 3zM9.5 14l2.5 3 2.5-3z',
  stairs: 'M3 20h5v-5h4.5v-5H17V5h4',
  escalator: 'M3 20h5L18 10h3V6h-5L6 16H3zM9 5v.2M9 8.5V12',
  exit: 'M13 4H5v16h8M10 12h11M17 8l4 4-4 4',
  reception: 'M12 4.8v.2M9.5 10H12v9M9 19h6',
  food: 'M5 4v5a3 3 0 0 0 6 0V4M8 4v16M18 20V4c-3 2-3.5 6-3.5 10H18',
  shop: 'M5 8h14l1 12H4zM9 11V7a3 3 0 0 1 6 0v4',
  place: 'M12 21c-4-5.5-6.5-8-6.5-11.5a6.5 6.5 0 0 1 13 0C18.5 13 16 15.5 12 21zM12 9.4v.2',
  wheelchair: 'M10 3.4v.2M10 7v7h6l2.5 6H21M10 10h5M7 10.5a5.5 5.5 0 1 0 7.5 7',
  search: 'M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 20 20',
  swap: 'M8 19V5M4.5 8.5 8 5l3.5 3.5M16 5v14M12.5 15.5 16 19l3.5-3.5',
  close: 'M6 6l12 12M18 6 6 18',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  fit: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  start: 'M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM12 11.9v.2',
  go_on: 'M12 20V4M6 10l6-6 6 6',
  turn_left: 'M17 20v-7a4 4 0 0 0-4-4H5M10 4 5 9l5 5',
  turn_right: 'M7 20v-7a4 4 0 0 1 4-4h8M14 4l5 5-5 5',
  turn_around: 'M18 20V9a4.5 4.5 0 0 0-9 0v9M4.5 14 9 18.5l4.5-4.5',
  ramp: 'M3 19h18V9z',
};

export const hasIcon = (name: string): boolean => Object.hasOwn(drawings, name);

export function shape(tag: string, attributes: Record<string, string>, ...children: Node[]): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** A place's pin stands in for a name that has no drawing. */
export function icon(name: string): SVGElement {
  const d = drawings[hasIcon(name) ? name : 'place']!;
  // A stroke of almost no length is a dot, such as a head, and is drawn thicker.
  const dots = d.match(/M[\d. ]+v\.2/g)?.join('') ?? '';
  const paths = [shape('path', { d }), shape('path', { d: dots, class: 'dots' })];
  return shape('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' }, ...paths);
}
