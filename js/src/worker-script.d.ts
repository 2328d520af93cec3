/** The text of worker.ts, bundled. js/build.sh writes the module. */
export declare const workerScript: string;
