import { type Object3D, Quaternion, Vector3 } from 'three';
import type { AgentRules } from '../route.js';
import type { RuntimeWorld as World } from '../runtime-world.js';
import { facing } from './facing.js';
import { type HelperOptions, upVector } from './helper.js';
import { metreOf } from './overlay.js';

export interface CharacterOptions extends AgentRules, HelperOptions {
  /** Radians a second at which it turns to face its velocity. With 0 its rotation is left alone. Default 12. */
  turnRate?: number;
}

const ahead = new Vector3();
const target = new Vector3();
const rotation = new Quaternion();

/** Moves an object by a velocity: along walls and up steps, and never through a wall or off the floor. */
export class Character {
  /** Metres a second. The part along the up axis is ignored. */
  readonly velocity = new Vector3();
  readonly #up: Vector3;

  /** The object's position is taken as its feet, in the space that the world was baked in. */
  constructor(
    readonly object: Object3D,
    public world: World,
    public options: CharacterOptions = {},
  ) {
    this.#up = upVector(options.up);
  }

  /** Throws if there is no room for the character within `options.snap` of where it is. */
  update(seconds: number): void {
    const { object, world, options } = this;
    ahead.copy(this.velocity).projectOnPlane(this.#up);
    target.copy(object.position).addScaledVector(ahead, seconds * metreOf(world));
    object.position.fromArray(world.slide(object.position, target, options));
    if (ahead.lengthSq() === 0) return;
    object.quaternion.rotateTowards(
      facing(object, ahead, this.#up, rotation),
      (options.turnRate ?? 12) * seconds,
    );
  }
}
