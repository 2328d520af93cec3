/** Reads IFC text from standard input and writes a GLB to descriptor 3, since web-ifc may log to the other two. */
import { readFileSync, writeFileSync } from 'node:fs';
import { convert } from './convert.js';

try {
  for (const piece of await convert(readFileSync(0))) writeFileSync(3, piece);
} catch (error) {
  console.error(error instanceof Error ? error.message : 'its text is damaged');
  process.exitCode = 2;
}
