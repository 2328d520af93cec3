/**
 * Reads IFC text from standard input and writes a GLB to descriptor 3, since web-ifc may log to the other two.
 * The exit status is 2 if the file is at fault, and 1 if the machine is.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { convert, startWebIfc } from './convert.js';

let hasStarted = false;
try {
  const api = await startWebIfc();
  hasStarted = true;
  for (const piece of convert(api, readFileSync(0))) writeFileSync(3, piece);
} catch (error) {
  const cause = error instanceof Error ? error.message : 'its text is damaged';
  console.error(cause);
  process.exitCode = hasStarted && !/allocat|out of memory|bad_alloc|\bOOM\b/i.test(cause) ? 2 : 1;
}
