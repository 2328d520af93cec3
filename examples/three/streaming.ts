import { BufferGeometry, Float32BufferAttribute, Mesh, MeshStandardMaterial } from 'three';
import { World } from 'voxway/runtime';
import { Character } from 'voxway/three';
import { groundOf, heightAt, side } from './hills.js';
import { arrows, avatar, run, say, scene } from './stage.js';

interface Baked {
  column: number;
  row: number;
  bytes: Uint8Array;
}

const worker = new Worker(new URL('./hills-worker.ts', import.meta.url), { type: 'module' });
const grass = new MeshStandardMaterial({ color: 'yellowgreen', flatShading: true });

function show({ column, row }: Baked): Mesh {
  const { vertices, triangles } = groundOf(column, row, 0);
  const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(vertices, 3));
  const mesh = new Mesh(geometry.setIndex(triangles), grass);
  scene.add(mesh);
  return mesh;
}

// The first part is the world, and stays. The others come and go.
worker.postMessage([0, 0]);
const first = await new Promise<Baked>((resolve) => {
  worker.onmessage = ({ data }: MessageEvent<Baked>) => resolve(data);
});
const world = await World.fromBytes(first.bytes);
show(first);

const asked = new Set(['0,0']);
const joined = new Set<Baked & { id: number; mesh: Mesh }>();
worker.onmessage = ({ data }: MessageEvent<Baked>) => {
  joined.add({ ...data, id: world.join(data.bytes), mesh: show(data) });
};

function keepPartsRound(column: number, row: number): void {
  for (let i = 0; i < 9; i++) {
    const near = [column + (i % 3) - 1, row + Math.floor(i / 3) - 1];
    if (!asked.has(String(near))) worker.postMessage(near);
    asked.add(String(near));
  }
  for (const part of joined) {
    if (Math.max(Math.abs(part.column - column), Math.abs(part.row - row)) <= 2) continue;
    world.removePart(part.id);
    part.mesh.removeFromParent().geometry.dispose();
    joined.delete(part);
    asked.delete(String([part.column, part.row]));
  }
}

const character = new Character(avatar, world);
avatar.position.set(12, heightAt(12, 8.5), 8.5);
run((seconds) => {
  const [column, row] = [Math.floor(avatar.position.x / side), Math.floor(avatar.position.z / side)];
  keepPartsRound(column, row);
  character.velocity.copy(arrows()).multiplyScalar(6);
  character.update(seconds);
  scene.position.set(6, 0, 3).sub(avatar.position); // The camera stands still.
  say(`In part ${column}, ${row}, with ${joined.size + 1} loaded`);
});
