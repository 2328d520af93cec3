// All that `voxway/runtime` exports. Its WebAssembly opens runtime worlds, and has no baker.
export { type ErrorCode, type Point, type PointLike, type Status, VoxwayError } from './base.js';
export { Crowd, type Person, type PersonOptions } from './crowd.js';
export { setWasm, type WasmSource, type WasmSources } from './load.js';
export type { Floor, Link, LinkKind, Place, Zone } from './model.js';
export type { Query } from './query.js';
export type {
  Agent,
  AreaCost,
  Direction,
  End,
  Language,
  Location,
  Ride,
  Route,
  RouteAgent,
  RouteOptions,
} from './route.js';
export type { ThreadOptions } from './thread.js';
export {
  type Field,
  type Obstacle,
  type RayHit,
  RuntimeWorld as World,
  type Surface,
  type WorldInfo,
} from './runtime-world.js';
