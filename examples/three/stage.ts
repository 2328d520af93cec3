// What the pages share: a lit scene, boxes, an avatar, the arrow keys and clicks.
import {
  BoxGeometry,
  CapsuleGeometry,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  MeshStandardMaterial,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three';
import type { Point } from 'voxway/three';

export const scene = new Scene();
export const avatar = new Mesh(
  new CapsuleGeometry(0.25, 1.2).translate(0, 0.85, 0),
  new MeshStandardMaterial({ color: 'darkorange' }),
);

const sun = new DirectionalLight('white', 1.5);
sun.position.set(-1, 3, 2);
scene.add(sun, new HemisphereLight('white', 'gray', 1.5));
export const camera = new PerspectiveCamera(40, innerWidth / innerHeight);
camera.position.set(6, 10, 13);
camera.lookAt(6, 0, 3);
const renderer = new WebGLRenderer({ antialias: true, alpha: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

export function addBox(name: string, color: string, low: Point, high: Point): Mesh {
  const size = new Vector3(...high).sub(new Vector3(...low));
  const box = new Mesh(new BoxGeometry(...size), new MeshStandardMaterial({ color }));
  box.position.fromArray(low).addScaledVector(size, 0.5);
  scene.add(Object.assign(box, { name }));
  return box;
}

const held = new Set<string>();
addEventListener('keydown', ({ key }) => held.add(key));
addEventListener('keyup', ({ key }) => held.delete(key));

/** The direction of the arrow keys that are held. */
export function arrows(): Vector3 {
  const axis = (less: string, more: string) => Number(held.has(more)) - Number(held.has(less));
  return new Vector3(axis('ArrowLeft', 'ArrowRight'), 0, axis('ArrowUp', 'ArrowDown')).normalize();
}

export function onClick(clicked: (point: Vector3) => void): void {
  addEventListener('click', ({ target, clientX, clientY }) => {
    const ray = new Raycaster();
    ray.setFromCamera(new Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
    const [hit] = ray.intersectObject(scene);
    if (hit && !(target instanceof HTMLInputElement || target instanceof HTMLLabelElement))
      clicked(hit.point);
  });
}

export function say(text: string): void {
  document.querySelector('output')!.value = text;
}

/** Adds the avatar, which is no part of the bake, and starts the frames. */
export function run(update: (seconds: number) => void): void {
  scene.add(avatar);
  let last = performance.now();
  renderer.setAnimationLoop((now) => {
    update(Math.min(Math.max(now - last, 0) / 1000, 0.1));
    last = now;
    renderer.render(scene, camera);
  });
}
