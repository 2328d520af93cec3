// Runs a job in a Worker. Its script is a string, so no bundler has to find it and it has the page's own origin.
import { VoxwayError } from './base.js';
import { workerScript } from './worker-script.js';
import type { Job, News } from './worker.js';

export interface ThreadOptions {
  /**
   * Do the work in a Worker, so that this thread stays free. For a page that may not start one from a `blob:`,
   * give the URL at which it serves `voxway/worker.js`. Default false.
   */
  worker?: boolean | string | URL;
  /** Ends the work, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

interface Thread {
  postMessage(job: Job, transfer: ArrayBuffer[]): void;
  terminate(): unknown;
}

let ownScript: string | undefined;

function startThread(
  worker: ThreadOptions['worker'],
  hear: (news: News) => void,
  fail: (error: unknown) => void,
): Thread {
  if (typeof Worker === 'undefined') {
    const threads = globalThis.process.getBuiltinModule('node:worker_threads');
    return new threads.Worker(workerScript, { eval: true, execArgv: [] })
      .on('message', hear)
      .on('error', fail);
  }
  const isGiven = typeof worker === 'string' || worker instanceof URL;
  const thread = new Worker(
    isGiven
      ? worker
      : (ownScript ??= URL.createObjectURL(new Blob([workerScript], { type: 'text/javascript' }))),
  );
  const cause = isGiven
    ? `${String(worker)} could not be loaded`
    : 'it could not be started. Allow worker-src blob:, or give the URL of voxway/worker.js as `worker`';
  thread.onmessage = ({ data }: MessageEvent<News>) => hear(data);
  thread.onerror = (event) => fail(new Error(`voxway's Worker failed: ${event.message || cause}`));
  return thread;
}

/** The job's arrays are handed over. An exception from `progress` ends it. */
export async function runInWorker(
  job: Job,
  { worker, signal }: ThreadOptions,
  progress?: (share: number) => void,
): Promise<Uint8Array> {
  signal?.throwIfAborted();
  let thread: Thread | undefined;
  const finished = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason as Error), { signal: finished.signal });
      const hear = (news: News) => {
        try {
          if ('bytes' in news) resolve(news.bytes);
          else if ('error' in news) throw new VoxwayError(news.error, { code: news.code });
          else if (!finished.signal.aborted) progress?.(news.share);
        } catch (error) {
          reject(error instanceof Error ? error : new Error(String(error)));
        }
      };
      thread = startThread(worker, hear, reject);
      thread.postMessage(job, [job.words.buffer, ...(job.memory ? [job.memory.buffer] : [])]);
    });
  } finally {
    finished.abort();
    thread?.terminate();
  }
}
