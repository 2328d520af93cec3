import { type InstancedMesh, Matrix4, Vector3 } from 'three';
import { VoxwayError } from '../base.js';
import type { Crowd } from '../crowd.js';
import { type HelperOptions, upVector } from './helper.js';

const ahead = new Vector3();
const side = new Vector3();
const matrix = new Matrix4();
const nothing = new Matrix4().makeScale(0, 0, 0);

/** Puts an instance of a mesh where each person is, with its +Y up and its +Z forward. The absent are hidden. */
export class CrowdInstances {
  readonly #up: Vector3;
  readonly #instances = new Map<number, number>();
  /** Those of people who have gone. */
  readonly #free: number[] = [];
  #nextId = 0;

  constructor(
    readonly mesh: InstancedMesh,
    readonly crowd: Crowd,
    { up }: HelperOptions = {},
  ) {
    this.#up = upVector(up);
    mesh.frustumCulled = false; // Its bounds would have to be worked out in every frame.
    this.update(0);
  }

  /** It is the id, while the mesh has that many. Later people get that of someone who has gone. */
  instanceOf(id: number): number | undefined {
    return this.#instances.get(id);
  }

  /** Moves the crowd on, and the instances with it. */
  update(seconds: number): void {
    const { crowd, mesh } = this;
    crowd.update(seconds);
    const { ids, poses } = crowd.active();
    const room = mesh.instanceMatrix.count;
    if (ids.length > room) throw new VoxwayError(`the mesh has ${room} instances for ${ids.length} people`);
    this.#share(ids, room);
    ids.forEach((id, i) => {
      const at = 7 * i;
      side.crossVectors(this.#up, ahead.fromArray(poses, at + 3));
      matrix.makeBasis(side, this.#up, ahead).setPosition(poses[at]!, poses[at + 1]!, poses[at + 2]!);
      mesh.setMatrixAt(this.#instances.get(id)!, poses[at + 6] ? matrix : nothing);
    });
    mesh.count = Math.min(this.#nextId, room);
    mesh.instanceMatrix.needsUpdate = true;
    mesh.boundingSphere = null;
  }

  /** The ids are in order, as the map has them. */
  #share(ids: readonly number[], room: number): void {
    const firstNew = this.#nextId;
    this.#nextId = Math.max(firstNew, (ids.at(-1) ?? -1) + 1);
    for (let id = firstNew; id < Math.min(this.#nextId, room); id++) this.#instances.set(id, id);
    let i = 0;
    for (const [id, instance] of this.#instances) {
      if (ids[i] === id) {
        i++;
        continue;
      }
      this.#instances.delete(id);
      this.#free.push(instance);
      this.mesh.setMatrixAt(instance, nothing);
    }
    for (; i < ids.length; i++) this.#instances.set(ids[i]!, this.#free.pop()!);
  }
}
