// All that `voxway` exports.
export {
  type Audit,
  audit,
  type AuditOptions,
  type Finding,
  type NotChecked,
  type RoomAudit,
} from './audit.js';
export { Crowd, type Person, type PersonOptions } from './crowd.js';
export type { BakeOptions } from './bake.js';
export { type Point, type PointLike, type Status, VoxwayError } from './base.js';
export type { ByteCells, Cell, CellLike, Cells, FlatCells } from './cells.js';
export { type Graph, type GraphOptions, type GraphPath, GraphSearch, type NodeId } from './graph-search.js';
export { type GridPath, type GridRules, GridSearch, type SearchOptions } from './grid-search.js';
export { setWasm, type WasmSource, type WasmSources } from './load.js';
export type { Door, Floor, Link, LinkKind, Model, Place, Plan, Site, Up, Zone } from './model.js';
export type { Query } from './query.js';
export type {
  Agent,
  AreaCost,
  Barrier,
  Direction,
  End,
  Location,
  Ride,
  Route,
  RouteAgent,
  RouteOptions,
  Why,
} from './route.js';
export type { ThreadOptions } from './thread.js';
export {
  type Border,
  Life,
  type LifeOptions,
  mesh,
  type MeshOptions,
  randomGrid,
  type VoxelMesh,
} from './voxel.js';
export type { Field, Obstacle, RayHit, RuntimeWorld, Surface, WorldInfo } from './runtime-world.js';
export { World } from './world.js';
