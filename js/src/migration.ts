// Preparing in a Worker. What `prepare` makes has no saved form, so the engine migrates as a live virtual machine
// does: the Worker prepares on a copy of its memory, the changes that were made here meanwhile are made again on
// that copy, and it then takes the engine's place. Older objects keep their addresses.
import { type Change, Engine, type Handle } from './engine.js';
import { writeRouteOptions } from './generated/runtime.js';
import { writeHandle } from './primitives.js';
import type { RouteOptions } from './route.js';
import { runInWorker, type ThreadOptions } from './thread.js';
import { Request } from './wire.js';

/** The work that is done at a time, between which the page can draw. */
const stepBytes = 8 << 20;
const stepMilliseconds = 8;

const pause = () => new Promise((resolve) => setTimeout(resolve));

async function copyInSteps(from: Uint8Array, to: Uint8Array): Promise<void> {
  for (let start = 0; start < from.length; start += stepBytes) {
    to.set(from.subarray(start, start + stepBytes), start);
    await pause();
  }
}

/** The first write to a page of memory takes far longer than a copy, which has to be made in one go. */
async function touchedBytes(size: number): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(size);
  for (let start = 0; start < size; start += stepBytes) {
    bytes.fill(1, start, start + stepBytes);
    await pause();
  }
  return bytes;
}

/** `moved` has the addresses in the copy of the objects that are newer than it. */
function repeat({ name, words, handles, succeeded, made }: Change, copy: Engine, moved: Map<Handle, number>) {
  handles.forEach((handle, i) => (words[i] = moved.get(handle) ?? words[i]!));
  try {
    const reply = copy.call(name, { words, scale: 1 });
    if (made) moved.set(made, reply.number());
  } catch (error) {
    if (succeeded) throw error;
  }
}

async function catchUp(engine: Engine, copy: Engine, journal: readonly Change[]): Promise<void> {
  const moved = new Map<Handle, number>();
  // Each step is longer than the last, so that it overtakes a page that keeps on changing things.
  for (let next = 0, step = stepMilliseconds; ; step *= 1.1) {
    const end = performance.now() + step;
    while (next < journal.length && performance.now() < end) repeat(journal[next++]!, copy, moved);
    if (next === journal.length) break;
    await pause();
  }
  engine.become(copy);
  for (const [handle, address] of moved) handle.moveTo(address);
}

/** If it fails, the engine goes on as it was. */
export function prepareInWorker(world: Handle, options: RouteOptions & ThreadOptions): Promise<void> {
  const { engine } = world;
  return engine.inTurn(async () => {
    const request = new Request(world.scale);
    const size = engine.memory().length;
    let memory = await touchedBytes(size);
    writeHandle(request, world);
    writeRouteOptions(request, options);
    if (engine.memory().length === size) memory.set(engine.memory());
    else memory = engine.memory().slice();
    const journal = (engine.journal = []);
    try {
      const prepared = await runInWorker({ module: engine.module, words: request.words, memory }, options);
      const copy = await Engine.start(engine.module);
      await copyInSteps(prepared, copy.memory(prepared.length));
      await catchUp(engine, copy, journal);
    } finally {
      engine.journal = undefined;
    }
  });
}
