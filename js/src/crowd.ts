// Many people at once, who keep apart and take turns.
import { type Point, type PointLike, toPoint } from './base.js';
import { Handle } from './engine.js';
import * as calls from './generated/runtime.js';
import type { PersonId, Poses, UnitVector } from './primitives.js';
import type { AgentRules, End } from './route.js';
import { handleOf, type RuntimeWorld } from './runtime-world.js';

/** The radius defaults to 0.2. Each agent has a navmesh, so use a few radii, not one each. */
export interface PersonOptions extends AgentRules {
  /** Metres a second on the level. Above 0 and at most 100. Default 1.34. */
  speed?: number;
  /** The time at which they set out, or later if their place is taken. Default 0. */
  start?: number;
  /** They stand at their goal, or where they meet someone who stands for it, and do not leave. Default false. */
  stay?: boolean;
  /** They have arrived within this many metres' walk of the goal. Default: their radius. */
  reach?: number;
  /** Where the goal is out of reach, they go as near as they can. Default false. */
  closest?: boolean;
  /** Nobody is pushed by someone of a lower one. A whole number from -1000 to 1000. Default 0. */
  priority?: number;
  /** Metres a second, each second, above 0. By default a walker takes 0.2 s to get going. */
  acceleration?: number;
  /** Radians a second, above 0. Default 3. */
  turnRate?: number;
}

export interface Person {
  /** Someone who is `standing` has arrived and stays. Someone `cut_off` walks on if a change opens a way. */
  state: 'waiting' | 'walking' | 'riding' | 'standing' | 'gone' | 'cut_off';
  /** In the scene, on the floor or on a ride. */
  present: boolean;
  position: Point;
  heading: UnitVector;
  /** The time at which they did. */
  arrived: number | null;
  /** Metres a second, without that of anything that carries them. */
  velocity: UnitVector;
  /** The name, or else the kind, of the one that they are on. */
  link: string | null;
}

export interface ActivePeople {
  ids: PersonId[];
  /** Seven numbers for each of those, as `Crowd.poses` gives them. */
  poses: Poses;
}

/** Has a crowd freed once its owner is collected. */
export let freeWith: (crowd: Crowd, owner: object) => Crowd;

/** It follows the changes to its world, and lives in WebAssembly memory until `dispose()`. */
export class Crowd {
  readonly #handle: Handle;

  static {
    freeWith = (crowd, owner) => {
      crowd.#handle.heldBy(owner, calls.disposeCrowd);
      return crowd;
    };
  }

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

  /** Gives new goals to someone who is not gone, or to many. */
  send(id: number | readonly number[], goals: readonly End[]): void {
    calls.send(this.#handle, typeof id === 'object' ? id : [id], goals);
  }

  /** The caller steers this person until the next `send`, at so many metres a second. */
  drive(id: number, velocity: PointLike): void {
    calls.drive(this.#handle, id, toPoint(velocity));
  }

  /** Teleports someone, who goes on from there. */
  place(id: number, at: End): void {
    calls.place(this.#handle, id, at);
  }

  setSpeed(id: number, speed: number): void {
    calls.setSpeed(this.#handle, id, speed);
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

  /** Those who were not gone at the last `update`, in order. It costs nothing for the others. */
  active(): ActivePeople {
    return calls.active(this.#handle);
  }

  /** Frees the crowd. Any later use throws, except a second `dispose()`. */
  dispose(): void {
    this.#handle.dispose(calls.disposeCrowd);
  }
}
