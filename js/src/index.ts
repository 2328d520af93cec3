// All that `voxway` exports. Its World stands in for that of `voxway/runtime`.
export * from './runtime.js';
export {
  type Audit,
  audit,
  type AuditOptions,
  type Finding,
  type NotChecked,
  type RoomAudit,
} from './audit.js';
export type { BakeOptions } from './bake.js';
export type { ByteCells, Cell, CellLike, Cells, FlatCells } from './cells.js';
export { type Graph, type GraphOptions, type GraphPath, GraphSearch, type NodeId } from './graph-search.js';
export { type GridPath, type GridRules, GridSearch, type SearchOptions } from './grid-search.js';
export type { Door, GeoOrigin, Model, ModelObject, Plan, Site, Up, Voxels } from './model.js';
export type { Barrier, LongBody, Why } from './route.js';
export type { RuntimeWorld } from './runtime-world.js';
export {
  type Border,
  Life,
  type LifeOptions,
  mesh,
  type MeshOptions,
  randomGrid,
  type VoxelMesh,
} from './voxel.js';
export { World } from './world.js';
