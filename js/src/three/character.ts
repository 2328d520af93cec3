import { type Object3D, Quaternion, Vector3 } from 'three';
import { Crowd, freeWith } from '../crowd.js';
import { type AgentRules, prepareAgent } from '../route.js';
import type { RuntimeWorld as World } from '../runtime-world.js';
import { facing } from './facing.js';
import { type HelperOptions, upVector } from './helper.js';

export interface CharacterOptions extends AgentRules, HelperOptions {
  /** Radians a second at which it turns to face its velocity. With 0 its rotation is left alone. Default 12. */
  turnRate?: number;
}

const usualRadius = 0.25;
const highestSpeed = 99; // A crowd takes up to 100 metres a second.

const ahead = new Vector3();
const rotation = new Quaternion();

/**
 * Moves an object by a velocity: along walls and up steps, and never through a wall. It rides the obstacle that it
 * stands on, and at an edge it drops, climbs or jumps if its agent can.
 */
export class Character {
  /** Metres a second. The part along the up axis is ignored. */
  readonly velocity = new Vector3();
  readonly #up: Vector3;
  /** Where it last put the object. */
  readonly #left = new Vector3();
  /** It is the one person of a crowd, which was made for this world and these options. */
  #alone?: { crowd: Crowd; world: World; rules: string };

  /** The object's position is taken as its feet, in the space that the world was baked in. */
  constructor(
    readonly object: Object3D,
    public world: World,
    public options: CharacterOptions = {},
  ) {
    this.#up = upVector(options.up);
  }

  /** An object that has been put where there is no room within `options.snap` stays there. */
  update(seconds: number): void {
    const { object, options } = this;
    const crowd = this.#crowd();
    if (!crowd) return;
    ahead.copy(this.velocity).projectOnPlane(this.#up).clampLength(0, highestSpeed);
    crowd.drive(0, ahead);
    crowd.update(Math.max(seconds, 0));
    this.#left.copy(object.position.fromArray(crowd.poses()));
    if (ahead.lengthSq() === 0) return;
    object.quaternion.rotateTowards(
      facing(object, ahead, this.#up, rotation),
      (options.turnRate ?? 12) * seconds,
    );
  }

  /** Lets go of the world at once, and not when the character is collected. */
  dispose(): void {
    this.#alone?.crowd.dispose();
    this.#alone = undefined;
  }

  #crowd(): Crowd | undefined {
    const { object, world, options } = this;
    const rules = JSON.stringify(options);
    if (this.#alone?.world !== world || this.#alone.rules !== rules) this.dispose();
    if (this.#alone && object.position.equals(this.#left)) return this.#alone.crowd;
    const at = world.snap(object.position, options);
    if (!at) return undefined;
    if (this.#alone) {
      this.#alone.crowd.place(0, at);
    } else {
      const crowd = freeWith(new Crowd(world), this);
      crowd.add(at, [at], {
        ...options,
        radius: prepareAgent(options).radius ?? usualRadius,
        turnRate: undefined,
      });
      this.#alone = { crowd, world, rules };
    }
    return this.#alone.crowd;
  }
}
