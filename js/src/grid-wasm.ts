import { loaderOf } from './load.js';

export const loadGrid = loaderOf('grid', () => new URL('./grid.wasm', import.meta.url));
