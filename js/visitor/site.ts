// site.json, as src/draw/visitor_map.cpp writes it. The plan is in centimetres, and outlines are SVG paths.
import type { End, Point } from 'voxway/runtime';

export type Language = 'en' | 'zh';
export type Dot = [x: number, y: number];
export type Box = [left: number, top: number, right: number, bottom: number];

export interface Place {
  id: string;
  /** Empty if it has none for people. */
  name: string;
  number: string;
  kind: string;
  /** Whether visitors may choose it. */
  offered: boolean;
  storey: number;
  /** The name of its level, which in a venue of several buildings may not be its storey's. */
  floor: string;
  /** Where its label goes. */
  mark: Dot;
  /** Where routes end, if the world does not know its id. */
  at?: Point;
  outline?: string;
  box?: Box;
}

export interface Storey {
  name: string;
  elevation: number;
  ground: string;
  building: string;
  floor: string;
  treads: string;
  walls: string;
  box: Box;
}

export interface Site {
  title: string;
  language: Language;
  /** The id of a kiosk's place. */
  here?: string;
  /** The plan's origin and axes, along the model's own. */
  frame: { origin: Point; x: Point; y: Point; up: Point };
  places: Place[];
  /** What people call each kind. */
  words: Record<string, string>;
  /** Lowest first. */
  storeys: Storey[];
}

const dot = (a: Point, b: Point) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const endOf = (place: Place): End => place.at ?? place.id;

export const heightOf = ({ frame }: Site, point: Point): number => dot(frame.up, point);

export function inPlan({ frame: { origin, x, y } }: Site, point: Point): Dot {
  return [dot(x, point) - dot(x, origin), dot(y, point) - dot(y, origin)];
}

export function boxAround(dots: readonly Dot[]): Box {
  const [xs, ys] = [dots.map(([x]) => x), dots.map(([, y]) => y)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

export const centimetresBetween = (a: Dot, b: Dot): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
