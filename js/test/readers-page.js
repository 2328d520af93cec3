// Stands in for the reader's own three.js page when the manual's examples are run: a small room, clicked once.
import { Object3D, PerspectiveCamera } from 'three';
import { doorway } from './support.js';

const camera = new PerspectiveCamera();
camera.position.set(6, 8, 2);
camera.lookAt(6, 0, 2);
camera.updateMatrixWorld();
const click = { offsetX: 50, offsetY: 50, target: { clientWidth: 100, clientHeight: 100 } };
const renderer = {
  render() {},
  setAnimationLoop: (frame) => frame(),
  domElement: { addEventListener: (_, listen) => listen(click) },
};

Object.assign(globalThis, {
  scene: doorway(),
  avatar: new Object3D().translateX(1).translateZ(1),
  camera,
  renderer,
});
