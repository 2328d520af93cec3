// `voxway/three` with its WebAssembly inside.
import './index.js';

export * from '../three/index.js';
