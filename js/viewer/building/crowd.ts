// People who go about between a few spots until they are told to leave.
import { Group, Object3D } from 'three';
import { Crowd as Simulation, type End, type Point, type World } from 'voxway/three';
import { Figures } from '../figures.js';
import { checked, element } from '../page.js';
import { DensityMap } from './density-map.js';

const capacity = 1000;
/** Each is a field of the whole building. */
const spotCount = 4;
/** Metres from a spot at which someone turns to the next, so that no knot forms there. */
const nearSpot = 2.5;
/** Seconds. Frames between two steps are interpolated. */
const step = 0.05;

export class Crowd extends Group {
  simulation: Simulation | undefined;
  readonly #figures = new Figures(capacity, 6);
  readonly #density = new DensityMap(capacity);
  readonly #person = new Object3D();
  #spots: Point[] = [];
  #members: { spot: number; walked: number }[] = [];
  #before: Float64Array = new Float64Array();
  #after: Float64Array = new Float64Array();
  #owed = 0;
  /** When they were told to leave. */
  #alarm: number | undefined;
  #inside = 0;

  constructor() {
    super();
    this.add(this.#figures, this.#density);
    this.#figures.commit(0);
  }

  get moving(): boolean {
    return this.#inside > 0;
  }

  /** Replaces everyone with `count` people who can all reach `anchor`. Throws if they do not fit. */
  fill(world: World, anchor: Point | undefined, count: number): void {
    this.dispose();
    [this.#members, this.#alarm, this.#inside] = [[], undefined, 0];
    element('clock').textContent = '';
    if (!anchor || count === 0) return;
    const simulation = new Simulation(world);
    this.#spots = Array.from({ length: spotCount }, (_, seed) => world.randomPoint(anchor, seed) ?? anchor);
    try {
      simulation.spread(count, [anchor], 1, {
        stay: true,
        avoid: world.links().some(({ kind }) => kind === 'lift') ? ['lift'] : [],
      });
    } catch (error) {
      simulation.dispose();
      throw error;
    }
    this.#members = Array.from({ length: count }, (_, id) => ({ spot: id % spotCount, walked: id }));
    this.#members.forEach(({ spot }, id) => simulation.send(id, [this.#spots[spot]!]));
    this.simulation = simulation;
    this.#step(simulation);
    this.#before = this.#after;
  }

  evacuate(exits: End[]): void {
    const { simulation } = this;
    if (!simulation || this.#alarm !== undefined) return;
    this.#members.forEach((_, id) => simulation.send(id, exits));
    this.#alarm = simulation.time;
  }

  /** Those above `ceiling` are not drawn. */
  walk(seconds: number, ceiling: number): void {
    // Where the machine cannot keep up, the crowd runs slow.
    if (this.simulation && this.moving) this.#owed = Math.min(this.#owed + seconds, 5 * step);
    for (; this.simulation && this.#owed >= step; this.#owed -= step) this.#step(this.simulation);
    const [person, before, after] = [this.#person, this.#before, this.#after];
    this.#members.forEach((member, id) => {
      const at = 7 * id;
      const now = (i: number) => before[at + i]! + ((after[at + i]! - before[at + i]!) * this.#owed) / step;
      const speed = Math.hypot(after[at]! - before[at]!, after[at + 2]! - before[at + 2]!) / step;
      person.position.set(now(0), now(1), now(2));
      person.rotation.y = Math.atan2(now(3), now(5));
      // Those who are cut away keep their place in the list, and so their clothes.
      person.scale.setScalar(after[at + 6] && person.position.y < ceiling ? 1 : 0);
      member.walked += speed * seconds;
      this.#figures.pose(id, person, { distance: member.walked, stride: Math.min(speed, 1), climb: 0 });
    });
    this.#figures.commit(this.#members.length);
    this.#density.show(checked('density-map') && this.simulation ? after : [], ceiling);
  }

  override dispose(): void {
    this.simulation?.dispose();
    this.simulation = undefined;
  }

  #step(simulation: Simulation): void {
    simulation.update(step);
    const poses = simulation.poses();
    [this.#before, this.#after] = [this.#after, poses];
    if (this.#alarm !== undefined) return this.#count(simulation, simulation.time - this.#alarm);
    this.#inside = this.#members.length;
    this.#members.forEach((member, id) => {
      const [x, y, z] = this.#spots[member.spot]!;
      if (Math.hypot(poses[7 * id]! - x, poses[7 * id + 1]! - y, poses[7 * id + 2]! - z) > nearSpot) return;
      member.spot = (member.spot + 1) % spotCount;
      simulation.send(id, [this.#spots[member.spot]!]);
    });
  }

  #count(simulation: Simulation, seconds: number): void {
    const people = simulation.people();
    people.forEach(({ state }, id) => state === 'standing' && simulation.remove(id));
    const cutOff = people.filter(({ state }) => state === 'cut_off').length;
    const left = people.filter(({ state }) => state !== 'gone').length;
    this.#inside = left - cutOff;
    element('clock').textContent =
      `${seconds.toFixed(0)} s: ${people.length - left} of ${people.length} are out${cutOff > 0 ? `, and ${cutOff} cut off` : ''}.`;
  }
}
