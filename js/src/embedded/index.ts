// `voxway` with its WebAssembly inside, for server bundles and dev servers, which leave its files behind.
import { embedded } from '../load.js';
import { grid, voxway } from './bytes.js';

Object.assign(embedded, { grid, voxway });

export * from '../index.js';
