import { Matrix4, type Object3D, type Quaternion, Vector3 } from 'three';

const origin = new Vector3();
const rotation = new Matrix4();

/** Sets `target` to the rotation that has an object upright, with its +Z (a camera's -Z) along `ahead`. */
export function facing(object: Object3D, ahead: Vector3, up: Vector3, target: Quaternion): Quaternion {
  return target.setFromRotationMatrix(
    'isCamera' in object ? rotation.lookAt(origin, ahead, up) : rotation.lookAt(ahead, origin, up),
  );
}
