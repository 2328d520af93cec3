// Answers the questions that may take as long as a bake, in a copy of the world.
import { type Audit, audit, type End, type Route, type RouteOptions, World } from 'voxway';
import { timed } from '../timed.js';

export type Question = { route: [from: End, to: End, options: RouteOptions] } | { audit: true };

export interface Answer {
  route?: Route;
  /** That the route took, in words. */
  time?: string;
  audit?: Audit;
  error?: string;
}

let world: World | undefined;

async function answer(question: Question, bytes: Uint8Array | undefined): Promise<Answer> {
  if (bytes) {
    world?.dispose();
    world = await World.fromBytes(bytes);
  }
  if ('audit' in question) return { audit: audit(world!) };
  const [route, time] = timed(() => world!.route(...question.route));
  return { route, time };
}

onmessage = ({ data }: MessageEvent<[Question, Uint8Array | undefined]>) => {
  void answer(...data)
    .catch((error: unknown) => ({ error: (error as Error).message }))
    .then((reply) => postMessage(reply));
};
