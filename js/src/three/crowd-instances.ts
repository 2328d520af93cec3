import { type InstancedMesh, Matrix4, Vector3 } from 'three';
import { VoxwayError } from '../base.js';
import type { Crowd } from '../crowd.js';
import { type HelperOptions, upVector } from './helper.js';

const ahead = new Vector3();
const side = new Vector3();
const matrix = new Matrix4();
const nothing = new Matrix4().makeScale(0, 0, 0);

/** Puts instance `id` of a mesh where person `id` is, with its +Y up and its +Z forward. The absent are hidden. */
export class CrowdInstances {
  readonly #up: Vector3;

  constructor(
    readonly mesh: InstancedMesh,
    readonly crowd: Crowd,
    { up }: HelperOptions = {},
  ) {
    this.#up = upVector(up);
    mesh.frustumCulled = false; // Its bounds would have to be worked out in every frame.
    this.update(0);
  }

  /** Moves the crowd on, and the instances with it. */
  update(seconds: number): void {
    const { crowd, mesh } = this;
    crowd.update(seconds);
    const poses = crowd.poses();
    const count = poses.length / 7;
    if (count > mesh.instanceMatrix.count)
      throw new VoxwayError(`the mesh has ${mesh.instanceMatrix.count} instances for ${count} people`);
    for (let id = 0, at = 0; id < count; id++, at += 7) {
      side.crossVectors(this.#up, ahead.fromArray(poses, at + 3));
      matrix.makeBasis(side, this.#up, ahead).setPosition(poses[at]!, poses[at + 1]!, poses[at + 2]!);
      mesh.setMatrixAt(id, poses[at + 6] ? matrix : nothing);
    }
    mesh.count = count;
    mesh.instanceMatrix.needsUpdate = true;
    mesh.boundingSphere = null;
  }
}
