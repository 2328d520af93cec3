// A route in words: the message, the figures and the directions.
import type { Vector3 } from 'three';
import type { Route } from 'voxway/three';
import { type Action, element, make, say, showFigures } from '../page.js';

const metres = (value: number, digits: number) => `${value.toFixed(digits)} m`;

/** `doubt` says why its lengths cannot be trusted, if they cannot. */
export function report(route: Route, time: string, doubt: string, action?: Action): void {
  const { status, why, length, narrowest, directions } = route;
  const blocked = (end: string) =>
    `There is no room for this agent at the ${end}. Move it, or make the agent smaller.`;
  const isMeasured = status === 'found' && !doubt;
  if (status === 'found' && doubt) say(doubt, 'bad');
  else if (status === 'found') say('Route found. Drag a marker, or click for a new start.', 'good');
  else if (status === 'start_blocked') say(blocked('start'), 'bad');
  else if (status === 'goal_blocked') say(blocked('goal'), 'bad');
  else say(`No route. ${why?.text ?? 'Looking for the reason…'}`, 'bad', action);
  showFigures(
    isMeasured && `Length ${metres(length, 1)}`,
    isMeasured && narrowest !== null && `narrowest ${metres(narrowest, 2)}`,
    `query ${time}`,
  );
  element('directions').replaceChildren(
    ...(isMeasured ? directions : []).map((direction) => make('li', {}, direction.text)),
  );
}

export function reportNoRouteYet(message: string): void {
  say(message);
  showFigures();
  element('directions').replaceChildren();
}

/** A model with no route in it is most often in another unit, or lies on its side. */
export function reportNoFloor(size: Vector3): void {
  const sides = size.toArray().map((side) => Number(side.toPrecision(3)));
  say(
    `No room to walk was found in this model of ${sides.join(' × ')} m. If its size or its up axis is wrong, change its Unit or Up.`,
    'bad',
  );
}
