export type { BakeOptions } from './bake.js';
export { type Point, type PointLike, type Status, VoxwayError } from './base.js';
export type { Cell, CellLike, Cells, FlatCells } from './cells.js';
export type { Floor, Link, LinkKind, Model, Place, Plan, Site, Up, Zone } from './model.js';
export type { Agent, Direction, End, Ride, Route, RouteOptions, Why } from './route.js';
export * from './search.js';
export * from './voxel.js';
export * from './world.js';
