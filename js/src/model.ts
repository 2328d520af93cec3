// What a world is baked from.
import { type PointLike, VoxwayError } from './base.js';
import type { Cells } from './cells.js';
import type { Indices, Length, Positions, UnitVector } from './primitives.js';

/** The last three are found from the geometry, for an agent that may take them. */
export type LinkKind = 'lift' | 'stairs' | 'escalator' | 'ramp' | 'door' | 'drop' | 'climb' | 'jump';

/** The axis that points up. */
export type Up = 'y' | 'z';

/** A named storey. */
export interface Floor {
  name: string;
  /** Along the up axis, in the unit of positions. */
  elevation: Length;
}

/** A named point or room. Routes can start and end at it, by name or by number. */
export interface Place {
  name: string;
  /** The point, or the centre of the room's floor. */
  at: PointLike;
  /** A second name, such as "A102". */
  number?: string;
  /** The room's floor: nine numbers for each triangle. */
  room?: Positions;
  /** Unique in the model, and a third name. A bake fills in those that are missing. */
  id?: string;
  /** The name of its storey. Default: found from its height. */
  floor?: string;
  /** A factor on each metre in the room. Default 1. */
  cost?: number;
}

/** A doorway. It is open, unless a query avoids it. */
export interface Door {
  /** Unique in the model. Routes can start and end at it. */
  id?: string;
  name: string;
  /** The middle of the threshold. */
  at: PointLike;
  /** From one side of the frame to the other. Default: along X. */
  along?: UnitVector;
  /** Clear metres between the frames. */
  width: number;
  height: number;
  /** The name of its storey. Default: found from its height. */
  floor?: string;
  /** Default false. */
  exit?: boolean;
}

/** A way between points that the geometry does not show. It runs between any two of its stops. */
export interface Link {
  name: string;
  /** Default `lift`. */
  kind?: LinkKind; // called: the kind of link "${value.name}"
  /** At least two, each with floor under it. */
  stops: readonly PointLike[];
  /** Of one ride, in metres of walking, above 0 and at most 1e9. Default: the distance. */
  cost?: number | undefined;
  /** Only in the order of `stops`. Default false. */
  oneWay?: boolean;
  /** Default false. */
  closed?: boolean;
  /** How many of a crowd ride at once, at least 1. Default: 8 in a lift, and else any number. */
  capacity?: number;
}

/** A box that changes the cost of each metre that the feet travel in it. */
export interface Zone {
  name: string;
  min: PointLike;
  max: PointLike;
  /** A factor above 0 and at most 1e9. Default 1. */
  cost?: number;
  /** Default false. */
  closed?: boolean;
}

/** Where x = 0 and z = 0 lie on the Earth, in degrees, and the metres from one level to the next. */
export interface GeoOrigin {
  longitude: number;
  latitude: number;
  levelHeight: number;
}

/** What geometry cannot say. */
export interface Site {
  /** Default: found from the geometry. */
  floors?: readonly Floor[];
  places?: readonly Place[];
  links?: readonly Link[];
  zones?: readonly Zone[];
  /** Ties the model to the Earth. */
  geo?: GeoOrigin | undefined;
  doors?: readonly Door[];
  /** The ways out that are not doors. */
  exits?: readonly PointLike[];
}

/** A floor with walls all round. Columns run along +X and rows along +Z. */
export interface Plan {
  walls: Cells;
  /** Metres to the cell, above 0. Default 1. */
  pixel?: number;
  /** Of the floor, in metres. Default 0. */
  elevation?: number;
  /** Metres, above 0. Default 2. Keep it below the next floor. */
  wallHeight?: number;
  /** Strokes thinner than this many metres are left out, such as door swings. Default 0. */
  thin?: number;
}

/** A named run of triangles. It ends where the next begins. */
export interface ModelObject {
  name: string;
  firstTriangle: number; // called: an object's firstTriangle
  /** Other names that patterns match: its area, material or parents. */
  aliases?: readonly string[];
  /** The file's own identifier, such as an IFC GlobalId. */
  id?: string;
}

/** Solid cubes, from the origin along +X, +Y and +Z. */
export interface Voxels {
  solid: Cells;
  /** Metres to the side of a cube. Default 1. */
  pixel?: Length;
}

/** A model as a world holds it, with its plans turned into triangles. */
export interface BakedModel {
  /** x, y, z for each vertex. */
  vertices?: Positions;
  /** Three vertex indices for each triangle, wound either way. Default: the vertices in order. */
  triangles?: Indices;
  /** Named runs of triangles, in order. */
  objects?: readonly ModelObject[];
  /** Default `y`. */
  up?: Up;
  voxels?: Voxels | undefined;
  site?: Site;
}

/** A building, in metres: any mix of triangles, plans and voxels. */
export interface Model extends BakedModel {
  plans?: readonly Plan[];
}

function indicesOf({ vertices = [], triangles }: BakedModel): Uint32Array {
  if (vertices.length % 3 !== 0) {
    throw new VoxwayError(`vertices needs x, y and z for each vertex, but has ${vertices.length} numbers`);
  }
  const indices = triangles
    ? Uint32Array.from(triangles)
    : new Uint32Array(vertices.length / 3).map((_, i) => i);
  if (indices.length % 3 !== 0) {
    throw new VoxwayError(`each triangle needs three corners, but there are ${indices.length} in all`);
  }
  const bad =
    triangles && !(triangles instanceof Uint32Array) ? indices.findIndex((v, i) => v !== triangles[i]) : -1;
  if (bad >= 0) throw new VoxwayError(`triangles[${bad}] is ${String(triangles?.[bad])}, not a vertex index`);
  return indices;
}

/** Graph and site files spell it `one_way`, and ignoring that would route against the arrow. */
export function oneWayOf(way: { oneWay?: boolean; one_way?: boolean }): boolean | undefined {
  return way.oneWay ?? way.one_way;
}

export function prepareLink(link: Link): Link {
  return { ...link, oneWay: oneWayOf(link) };
}

export function preparePlace(place: Place): Place {
  if ((place.room?.length ?? 0) % 9 === 0) return place;
  throw new VoxwayError(`the room of "${place.name}" needs nine numbers for each triangle`);
}

export function prepareBakedModel(model: BakedModel): BakedModel {
  return { ...model, triangles: indicesOf(model) };
}
