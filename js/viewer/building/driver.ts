// Moves the hero by the keys W, A, S and D, as seen from the camera.
import { type Camera, Vector3 } from 'three';
import { Character, type RouteOptions, type World } from 'voxway/three';
import type { Journey } from '../journey.js';

const speed = 2.5;
const up = new Vector3(0, 1, 0);
let character: Character | undefined;
const held = new Set<string>();
addEventListener('keydown', ({ code }) => held.add(code));
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());

export function drive(
  journey: Journey,
  world: World,
  options: RouteOptions,
  camera: Camera,
  seconds: number,
): void {
  const axis = (less: string, more: string) => Number(held.has(more)) - Number(held.has(less));
  const ahead = camera.getWorldDirection(new Vector3()).setY(0).normalize();
  character ??= new Character(journey.hero, world);
  Object.assign(character, { world, options });
  character.velocity
    .crossVectors(ahead, up)
    .multiplyScalar(axis('KeyA', 'KeyD'))
    .addScaledVector(ahead, axis('KeyS', 'KeyW'))
    .setLength(speed);
  const before = journey.hero.position.clone();
  character.update(seconds);
  const moved = before.distanceTo(journey.hero.position);
  journey.driven = { distance: (journey.driven?.distance ?? 0) + moved, stride: moved > 1e-4 ? 1 : 0 };
}
