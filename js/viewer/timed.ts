/** A result and the time that it took, in words. Browsers round their clock to 0.1 ms or more. */
export function timed<T>(task: () => T): [T, string] {
  const start = performance.now();
  const result = task();
  const ms = performance.now() - start;
  return [result, ms < 0.05 ? 'under 0.1 ms' : `${ms.toFixed(1)} ms`];
}
