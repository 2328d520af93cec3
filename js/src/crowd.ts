// Many people at once, who keep apart and take turns.
import type { Point } from './base.js';
import { Handle } from './engine.js';
import * as calls from './generated/runtime.js';
import type { UnitVector } from './primitives.js';
import type { AgentRules, End } from './route.js';
import { handleOf, type RuntimeWorld } from './runtime-world.js';

/** The radius defaults to 0.2. People who agree in their agent, costs and goals share one field. */
export interface PersonOptions extends AgentRules {
  /** Metres a second on the level. Above 0 and at most 100. Default 1.34. */
  speed?: number;
  /** The time at which they set out, or later if their place is taken. Default 0. */
  start?: number;
  /** They stand at their goal, and do not leave the scene. Default false. */
  stay?: boolean;
}

export interface Person {
  /** Someone who is `standing` has arrived and stays. Someone `cut_off` walks on if a change opens a way. */
  state: 'waiting' | 'walking' | 'riding' | 'standing' | 'gone' | 'cut_off';
  /** In the scene, on the floor or on a ride. */
  present: boolean;
  position: Point;
  heading: UnitVector;
  /** The time at which they came within their radius of a goal. */
  arrived: number | null;
}

/** It follows the changes to its world, and lives in WebAssembly memory until `dispose()`. */
export class Crowd {
  readonly #handle: Handle;

  constructor(world: RuntimeWorld) {
    const handle = handleOf(world);
    this.#handle = new Handle(handle.engine, 'crowd', calls.crowd(handle), handle.scale);
  }

  /** Adds someone who goes to the nearest of `goals`, and returns their id. Ids count from 0. */
  add(from: End, goals: readonly End[], options: PersonOptions = {}): number {
    return calls.addPerson(this.#handle, from, goals, options);
  }

  /** Adds people at random over the floor that leads to a goal; over its rooms, if it has any. Returns the first id. */
  spread(count: number, goals: readonly End[], seed: number, options: PersonOptions = {}): number {
    return calls.spread(this.#handle, count, goals, seed, options);
  }

  /** Gives new goals to someone who is not gone. */
  send(id: number, goals: readonly End[]): void {
    calls.send(this.#handle, id, goals);
  }

  remove(id: number): void {
    calls.removePerson(this.#handle, id);
  }

  update(seconds: number): void {
    calls.update(this.#handle, seconds);
  }

  /** Seconds since the crowd was made. */
  get time(): number {
    return calls.crowdTime(this.#handle);
  }

  /** Everyone who was ever added, by id. */
  people(): Person[] {
    return calls.people(this.#handle);
  }

  /** Seven numbers for each id: the position, the heading, and 1 if they are present or else 0. */
  poses(): Float64Array {
    return calls.poses(this.#handle);
  }

  /** Frees the crowd. Any later use throws, except a second `dispose()`. */
  dispose(): void {
    this.#handle.dispose(calls.disposeCrowd);
  }
}
