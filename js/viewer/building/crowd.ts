// Walkers that each go from one random point to the next.
import { Object3D } from 'three';
import { type Point, type RouteOptions, Walker, type World } from 'voxway/three';
import { Figures } from '../figures.js';
import { gaitOf } from '../gait.js';

const capacity = 1000;
/** Milliseconds of each frame that may go to finding routes. */
const budget = 5;

export class Crowd extends Figures {
  readonly members: { walker: Walker; goal?: Point; stale: boolean }[] = [];
  #seed = 0;
  #turn = 0;

  constructor() {
    super(capacity, 6);
    this.commit(0);
  }

  resize(count: number): void {
    this.members.splice(count);
    while (this.members.length < Math.min(count, capacity)) {
      const speed = 1 + ((this.members.length * 0.618) % 1) * 0.6;
      this.members.push({ walker: new Walker(new Object3D(), { points: [] }, { speed }), stale: true });
    }
  }

  /** The world has changed, so everyone looks for their way again. */
  reroute(): void {
    for (const member of this.members) member.stale = true;
  }

  /** Gives routes to those who need one, for as long as the frame allows. Newcomers can all reach `anchor`. */
  plan(world: World, anchor: Point, options: RouteOptions): boolean {
    const deadline = performance.now() + budget;
    let planned = false;
    for (let left = this.members.length; left > 0 && performance.now() < deadline; left--) {
      const member = this.members[this.#turn++ % this.members.length]!;
      const { walker } = member;
      if (!member.stale && !(walker.arrived && member.goal)) continue;
      const from = member.goal ? walker.object.position : world.randomPoint(anchor, this.#seed++, options);
      const goal = walker.arrived ? from && world.randomPoint(from, this.#seed++, options) : member.goal;
      const route = from && goal ? world.route(from, goal, { ...options, why: false }) : undefined;
      const wasPlaced = member.goal !== undefined;
      const found = route?.status === 'found' && route.length > 0;
      // Whoever is cut off tries once more, as a newcomer.
      Object.assign(member, { goal: found ? goal : undefined, stale: !found && wasPlaced });
      walker.setRoute(found ? route : { points: [] });
      planned = true;
    }
    return planned;
  }

  /** Walkers above `ceiling` are not drawn. */
  walk(seconds: number, ceiling: number): void {
    let shown = 0;
    for (const { walker, goal } of this.members) {
      walker.update(seconds);
      // Those who are cut away keep their place in the list, and so their clothes.
      walker.object.scale.setScalar(goal && walker.object.position.y < ceiling ? 1 : 0);
      this.pose(shown++, walker.object, gaitOf(walker));
    }
    this.commit(shown);
  }
}
