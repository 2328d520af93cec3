// Loads each of the three modules, and starts each kind of Worker.
import { GridSearch, World } from 'voxway';
import { World as RuntimeWorld } from 'voxway/runtime';

const plan = { walls: [[0, 0, 0]], pixel: 2 };
const agent = { radius: 0.3 };

export async function job(worker = true) {
  const world = await World.bake({ plans: [plan] }, { agent, worker });
  await world.prepare({ agent, worker });
  const shipped = await RuntimeWorld.fromBytes(world.runtime().toBytes());
  await shipped.prepare({ worker });
  const lengths = [world, shipped].map((one) => one.route([1, 0, 1], [5, 0, 1], { agent }).length);
  const grid = await GridSearch.create([[2, 0, 3]]);
  return `Walked ${lengths.map((length) => length.toFixed(1)).join(' and ')} m, and ${grid.find().cost} cells`;
}
