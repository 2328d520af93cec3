// The presets, and the controls that describe the agent.
import type { Agent, RouteOptions } from 'voxway/three';
import type { Body } from '../journey.js';
import { control, number, set, text } from '../page.js';

const presets = {
  person: { radius: 0.25, height: 1.8 },
  wheelchair: { radius: 0.45, height: 1.4, stepFree: true },
  cart: { radius: 0.5, height: 1, stepFree: true },
  drone: { radius: 0.2, height: 1.8 },
  bed: { radius: 0.45, height: 1.2, stepFree: true },
} satisfies Record<Body, Agent>;

const bedLength = 2;

const sliders = ['radius', 'height', 'cell'];
/** It has no control: `voxway view --gap` or the address sets it. */
let gap: number | undefined;

/** What a bake prepares. The radius is not part of it. */
export interface Profile {
  body: Body;
  cell: number;
  gap?: number;
  agent: Agent & { height: number };
}

export function chosenProfile(): Profile {
  const body = text('agent') as Body;
  const preset: Agent = presets[body];
  return { body, cell: number('cell'), gap, agent: { height: number('height'), stepFree: preset.stepFree } };
}

/** How much larger than its preset the agent is drawn. */
export function scaleOf({ body, agent }: Profile): number {
  return body === 'drone'
    ? Math.max(number('radius'), 0.1) / presets.drone.radius
    : agent.height / presets[body].height;
}

/** How a body moves, beyond where it can stand. */
export function motionOf({ body }: Profile): RouteOptions {
  const width = Math.max(2 * number('radius'), 0.1);
  return { fly: body === 'drone', body: body === 'bed' ? { length: bedLength, width } : undefined };
}

/** Sets the controls back to what was last baked. */
export function showProfile({ body, cell, agent }: Profile): void {
  if (text('agent') !== body) {
    set('agent', body);
    applyPreset();
  }
  set('height', agent.height);
  set('cell', cell);
}

export function applyPreset(): void {
  const body = text('agent') as Body;
  set('radius', presets[body].radius);
  set('height', presets[body].height);
  control('height').disabled = body === 'drone';
}

export function agentToAddress(): Record<string, string> {
  const fields = Object.fromEntries(['agent', ...sliders].map((name) => [name, text(name)]));
  return gap === undefined ? fields : { ...fields, gap: String(gap) };
}

export function agentFromAddress(address: URLSearchParams): void {
  const body = address.get('agent') ?? '';
  if (Object.hasOwn(presets, body)) {
    set('agent', body);
    applyPreset();
  }
  for (const name of sliders) {
    const value = Number.parseFloat(address.get(name) ?? '');
    if (Number.isFinite(value)) set(name, value);
  }
  const given = Number.parseFloat(address.get('gap') ?? '');
  if (Number.isFinite(given)) gap = given;
}
