// Answers the questions that may take as long as a bake, in a copy of the world.
import { type Audit, audit, type End, type RouteOptions, type Why, World } from 'voxway';

export type Question = { why: [from: End, to: End, options: RouteOptions] } | { audit: true };

export interface Answer {
  why?: Why;
  audit?: Audit;
  error?: string;
}

let world: World | undefined;

async function answer(question: Question, bytes: Uint8Array | undefined): Promise<Answer> {
  if (bytes) {
    world?.dispose();
    world = await World.fromBytes(bytes);
  }
  return 'why' in question ? { why: world!.route(...question.why).why } : { audit: audit(world!) };
}

onmessage = ({ data }: MessageEvent<[Question, Uint8Array | undefined]>) => {
  void answer(...data)
    .catch((error: unknown) => ({ error: (error as Error).message }))
    .then((reply) => postMessage(reply));
};
