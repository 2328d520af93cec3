// The calls into WebAssembly. With the interfaces that they name, they are the one declaration of the wire format:
// js/wire generates both ends from them, and the C++ compiler checks each field against its struct.
//
// - The call `someName` of `FooCalls` runs the function `some_name` of js/binding/foo.cpp.
// - The field `someName` is the C++ member `some_name`. One that is left out keeps its C++ default.
// - A type is an exported interface, a union of strings (an enum with those names), an array, `T | null`, or a
//   type of primitives.ts. An interface that another extends is the member of its name, if the struct has one.
// - An exported function `prepareFoo` checks or completes each `Foo` before it is sent.
// - A comment after a field may give its name in errors (`// called: TEXT`), or the C++ function that stands in
//   for the member (`// setter: NAME`, `// getter: NAME`). A field with `// folded: HOW` is not sent itself.
// - A call that changes or makes anything takes its handles first, and returns nothing, a number, an id or an
//   address. Those are the calls that migration.ts repeats.
import type { Audit, AuditOptions } from './audit.js';
import type { ActivePeople, Person, PersonOptions } from './crowd.js';
import type { BakeSettings } from './bake.js';
import type { Point, PointLike, Status } from './base.js';
import type { Bim, Interpretation } from './bim.js';
import type { ByteCells, CellLike, Cells } from './cells.js';
import type { Handle } from './engine.js';
import type { FollowedRoute, FollowerOptions, Pose } from './follower.js';
import type { EdgeOptions, GraphOptions } from './graph-search.js';
import type { GridPath, GridRules, SearchOptions } from './grid-search.js';
import type { BakedModel, Link, Place, Plan, Zone } from './model.js';
import type {
  Address,
  Length,
  ObstacleId,
  PersonId,
  Poses,
  Seed,
  SizeLike,
  UnitVector,
  Weights,
} from './primitives.js';
import type { Agent, End, Location, Ride, Route, RouteAgent, RouteOptions } from './route.js';
import type { LifeOptions, MeshOptions, QuadVertices } from './voxel.js';
import type { Field, Obstacle, RayHit, Surface, WorldInfo } from './runtime-world.js';

/** The part of a route that says where it goes, and for whom. The command's JSON has no agent. */
export interface RouteLine {
  status: Status; // called: a route's status
  points: readonly PointLike[];
  links: readonly Ride[];
  agent?: Agent;
  fly?: boolean;
}

/** The options are read over those of the route, so they override only what they name. */
export interface RouteCheck {
  route: RouteLine; // setter: set_route
  options: RouteOptions;
}

/** All that `voxway/runtime` has. */
export interface RuntimeCalls {
  fromRuntimeBytes(bytes: ArrayBufferView): Address;
  matchNames(typed: string, names: readonly string[]): number[];
  isRuntime(world: Handle): boolean;
  agent(world: Handle): RouteAgent;
  requireAgent(world: Handle, agent: Agent): void;
  zones(world: Handle): Zone[];
  addZone(world: Handle, zone: Zone): void;
  removeZone(world: Handle, name: string): void;
  join(world: Handle, other: Handle): number;
  joinBytes(world: Handle, bytes: ArrayBufferView): number;
  removePart(world: Handle, id: number): void;
  disposeWorld(world: Handle): void;
  prepare(world: Handle, options: RouteOptions): void;
  route(world: Handle, from: End, to: End, options: RouteOptions): Route;
  routeToNearest(world: Handle, from: End, goals: readonly End[], options: RouteOptions): Route;
  field(world: Handle, goals: readonly End[], spacing: number, options: RouteOptions): Field;
  snap(world: Handle, near: End, options: RouteOptions): Point | null;
  randomPoint(world: Handle, from: End, seed: Seed, options: RouteOptions, within: number): Point | null;
  slide(world: Handle, from: PointLike, to: PointLike, options: RouteOptions): Point;
  raycast(world: Handle, from: PointLike, to: PointLike, options: RouteOptions): RayHit | null;
  isClear(world: Handle, from: PointLike, to: PointLike, options: RouteOptions): boolean;
  isValid(world: Handle, check: RouteCheck): boolean;
  info(world: Handle, agent: Agent): WorldInfo;
  surface(world: Handle, agent: Agent, radius: number): Surface;
  places(world: Handle, name: string): Place[];
  links(world: Handle): Link[];
  add(world: Handle, obstacle: Obstacle): ObstacleId;
  move(world: Handle, id: ObstacleId, at: PointLike, yaw: number | null): void;
  addLink(world: Handle, link: Link): void;
  removeLink(world: Handle, name: string): void;
  remove(world: Handle, id: ObstacleId): void;
  setClosed(world: Handle, name: string, closed: boolean): void;

  query(world: Handle, options: RouteOptions): Address;
  disposeQuery(query: Handle): void;
  locate(query: Handle, near: End): Location | null;
  querySlide(query: Handle, from: Location, to: PointLike): Location;
  queryRaycast(query: Handle, from: Location, to: PointLike): RayHit | null;
  queryRoute(query: Handle, from: End, to: End): Route;
  distanceToWall(query: Handle, from: Location, most: number): number;

  crowd(world: Handle): Address;
  disposeCrowd(crowd: Handle): void;
  addPerson(crowd: Handle, from: End, goals: readonly End[], options: PersonOptions): PersonId;
  spread(crowd: Handle, count: number, goals: readonly End[], seed: Seed, options: PersonOptions): PersonId;
  send(crowd: Handle, ids: readonly PersonId[], goals: readonly End[]): void;
  drive(crowd: Handle, id: PersonId, velocity: UnitVector): void;
  place(crowd: Handle, id: PersonId, at: End): void;
  setSpeed(crowd: Handle, id: PersonId, speed: number): void;
  removePerson(crowd: Handle, id: PersonId): void;
  update(crowd: Handle, seconds: number): void;
  crowdTime(crowd: Handle): number;
  people(crowd: Handle): Person[];
  poses(crowd: Handle): Poses;
  active(crowd: Handle): ActivePeople;
}

export interface FollowCalls {
  follower(route: FollowedRoute, options: FollowerOptions): Address;
  disposeFollower(follower: Handle): void;
  routeLength(follower: Handle): Length;
  poseAt(follower: Handle, distance: Length): Pose;
}

export interface WorldCalls {
  bake(model: BakedModel, plans: readonly Plan[], settings: BakeSettings): Address;
  fromBytes(bytes: ArrayBufferView): Address;
  toBytes(world: Handle): Uint8Array<ArrayBuffer>;
  compact(world: Handle, agent: Agent): Address;
  isCompact(world: Handle): boolean;
  tour(world: Handle, from: End, via: readonly End[], goals: readonly End[], options: RouteOptions): Route;
  matrix(world: Handle, from: readonly End[], to: readonly End[], options: RouteOptions): number[][];
  audit(world: Handle, options: AuditOptions): Audit;
  model(world: Handle): BakedModel;
  setCell(world: Handle, cell: CellLike, solid: boolean): void;
  runtime(world: Handle, agent: Agent): Address;
}

/** In C++, a node is known by its index. */
export interface IndexedEdge extends EdgeOptions {
  from: number;
  to: number;
}

export interface IndexedGraph {
  nodes: readonly PointLike[];
  edges: readonly IndexedEdge[];
}

export interface IndexedPath {
  status: Status;
  cost: number;
  nodes: number[];
  explored: number[];
}

export interface SearchCalls {
  grid(solid: ByteCells, rules: GridRules): Address;
  weightedGrid(weights: Weights, rules: GridRules): Address;
  disposeGrid(grid: Handle): void;
  prepareGrid(grid: Handle): void;
  setWeight(grid: Handle, cell: CellLike, weight: number): void;
  setGridCell(grid: Handle, cell: CellLike, solid: boolean): void;
  findCells(grid: Handle, from: CellLike, to: CellLike, options: SearchOptions): GridPath;
  graph(graph: IndexedGraph): Address;
  disposeGraph(graph: Handle): void;
  findNodes(graph: Handle, from: number, to: number, options: GraphOptions): IndexedPath;
}

export interface VoxelCalls {
  mesh(materials: Cells, options: MeshOptions): QuadVertices;
  randomGrid(size: SizeLike, seed: Seed, density: number): ByteCells;
  life(cells: Cells, options: LifeOptions): Address;
  disposeLife(life: Handle): void;
  stepLife(life: Handle): number;
  lifeCells(life: Handle): ByteCells;
}

/** An office, or with `servers` a building of server rooms, turned by `degrees`. */
export interface Building {
  servers?: boolean;
  seed?: Seed;
  storeys?: number;
  width?: number;
  depth?: number;
  degrees?: number;
}

export interface ScenesCalls {
  building(options: Building): BakedModel;
}

export type DrawingUnit = 'mm' | 'cm' | 'm' | 'in' | 'ft';

export interface UnpackedFile {
  name: string;
  bytes: ArrayBufferView;
}

export interface PlansCalls {
  openDxf(bytes: ArrayBufferView, unit: DrawingUnit | null): Interpretation;
  openImdf(files: readonly UnpackedFile[]): Interpretation;
}

export interface IfcCalls {
  interpretBim(bim: Bim): Interpretation;
}
