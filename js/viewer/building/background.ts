// A Worker that is asked one thing at a time. Of the questions that wait, only the last is put.
import type { World } from 'voxway/three';
import type { Answer, Question } from './background-worker.js';

type Job = [world: World, question: Question, hear: (answer: Answer) => void];

export class Background {
  #worker: Worker | undefined;
  #known: { world: World; revision: number } | undefined;
  #wanted: Job | undefined;
  #running: Job | undefined;

  /** `hear` is not called if another question, or `cancel`, comes first. */
  ask(...job: Job): void {
    this.#wanted = job;
    if (!this.#running) this.#start(job);
  }

  cancel(): void {
    this.#wanted = undefined;
  }

  dispose(): void {
    this.#worker?.terminate();
  }

  #start(job: Job): void {
    const [world, question, hear] = (this.#running = job);
    const finish = (answer: Answer) => {
      this.#running = undefined;
      if (this.#wanted === job) hear(answer);
      else if (this.#wanted) this.#start(this.#wanted);
    };
    this.#worker ??= new Worker(new URL('./background-worker.ts', import.meta.url), { type: 'module' });
    this.#worker.onmessage = ({ data }: MessageEvent<Answer>) => finish(data);
    this.#worker.onerror = () => finish({ error: 'a Worker could not be loaded' });
    const isKnown = this.#known?.world === world && this.#known.revision === world.revision;
    this.#known = { world, revision: world.revision };
    this.#worker.postMessage([question, isKnown ? undefined : world.toBytes()]);
  }
}
