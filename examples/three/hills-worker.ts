// Bakes each part that it is asked for, and sends back the bytes of its runtime world.
import { World } from 'voxway';
import { groundOf, side } from './hills.js';

async function bake(column: number, row: number): Promise<void> {
  const bounds = [column, row, column + 1, row + 1].map((edge) => edge * side);
  const world = await World.bake(groundOf(column, row, 2), { bounds });
  const part = world.runtime();
  postMessage({ column, row, bytes: part.toBytes() });
  part.dispose();
  world.dispose();
}

onmessage = ({ data }: MessageEvent<[number, number]>) => void bake(...data);
