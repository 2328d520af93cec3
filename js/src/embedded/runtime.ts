// `voxway/runtime` with its WebAssembly inside.
import { embedded } from '../load.js';
import { runtime } from './bytes.js';

embedded.runtime = runtime;

export * from '../runtime.js';
