import { setWasm } from 'voxway';
import grid from 'voxway/grid.wasm';
import { setWasm as setRuntimeWasm } from 'voxway/runtime';
import runtime from 'voxway/runtime.wasm';
import voxway from 'voxway/voxway.wasm';

setWasm({ voxway, grid: new URL(grid, location.href) });
setRuntimeWasm({ runtime: await (await fetch(runtime)).arrayBuffer() });
await import('./page.js');
