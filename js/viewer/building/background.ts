// A Worker that is asked one thing at a time. Of the questions that wait, only the last is put.
import type { World } from 'voxway/three';
import type { Answer, Question } from './background-worker.js';

type Job = [world: World, question: Question, hear: (answer: Answer) => void];

/** A question that nobody wants any more is broken off after this, although the Worker then starts afresh. */
const patienceMilliseconds = 1000;

export class Background {
  #worker: Worker | undefined;
  #known: { world: World; revision: number } | undefined;
  #wanted: Job | undefined;
  #running: Job | undefined;
  #patience: number | undefined;

  /** `hear` is not called if another question, or `cancel`, comes first. */
  ask(...job: Job): void {
    this.#wanted = job;
    if (!this.#running) this.#start(job);
    else this.#patience ??= window.setTimeout(() => this.#breakOff(), patienceMilliseconds);
  }

  cancel(): void {
    this.#wanted = undefined;
  }

  dispose(): void {
    this.cancel();
    this.#breakOff();
  }

  #breakOff(): void {
    this.#worker?.terminate();
    this.#worker = this.#known = undefined;
    this.#next();
  }

  #next(): void {
    clearTimeout(this.#patience);
    this.#running = this.#patience = undefined;
    if (this.#wanted) this.#start(this.#wanted);
  }

  #start(job: Job): void {
    const [world, question, hear] = (this.#running = job);
    const finish = (answer: Answer) => {
      const isWanted = this.#wanted === job;
      if (isWanted) this.cancel();
      this.#next();
      if (isWanted) hear(answer);
    };
    this.#worker ??= new Worker(new URL('./background-worker.ts', import.meta.url), { type: 'module' });
    this.#worker.onmessage = ({ data }: MessageEvent<Answer>) => finish(data);
    this.#worker.onerror = () => finish({ error: 'a Worker could not be loaded' });
    const isKnown = this.#known?.world === world && this.#known.revision === world.revision;
    this.#known = { world, revision: world.revision };
    this.#worker.postMessage([question, isKnown ? undefined : world.toBytes()]);
  }
}
