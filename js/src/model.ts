// What a world is baked from. js/binding/model.cpp reads and writes the same fields in the same order.
import { type PointLike, VoxwayError } from './base.js';
import { type Cells, readSolids, toSolids, writeSolids } from './cells.js';
import type { Reply, Request } from './wire.js';

export const linkKinds = ['lift', 'stairs', 'escalator', 'ramp', 'door'] as const;
const ups = ['y', 'z'] as const;

export type LinkKind = (typeof linkKinds)[number];

/** The axis that points up. */
export type Up = (typeof ups)[number];

/** A named storey. */
export interface Floor {
  name: string;
  /** Along the up axis, in the unit of positions. */
  elevation: number;
}

/** A named point or room. Routes can start and end at it, by name or by number. */
export interface Place {
  name: string;
  /** The point, or the centre of the room's floor. */
  at: PointLike;
  /** A second name, such as "A102". */
  number?: string;
  /** The room's floor: nine numbers for each triangle. */
  room?: ArrayLike<number>;
}

/** A way between points that the geometry does not show. It runs between any two of its stops. */
export interface Link {
  name: string;
  /** Default `lift`. */
  kind?: LinkKind;
  /** At least two, each with floor under it. */
  stops: readonly PointLike[];
  /** Of one ride, in metres of walking, above 0 and at most 1e9. Default: the distance. */
  cost?: number;
  /** Only in the order of `stops`. Default false. */
  oneWay?: boolean;
  /** Default false. */
  closed?: boolean;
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

/** What geometry cannot say. */
export interface Site {
  /** Default: found from the geometry. */
  floors?: readonly Floor[];
  places?: readonly Place[];
  links?: readonly Link[];
  zones?: readonly Zone[];
  /** Where x = 0 and z = 0 lie on the Earth, in degrees, and the metres from one level to the next. */
  geo?: { longitude: number; latitude: number; levelHeight: number };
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
}

/** A building, in metres: any mix of triangles, plans and voxels. */
export interface Model {
  /** x, y, z for each vertex. */
  vertices?: ArrayLike<number>;
  /** Three vertex indices for each triangle, wound either way. Default: the vertices in order. */
  triangles?: ArrayLike<number>;
  /** Named runs of triangles, in order. Each ends where the next begins. */
  objects?: readonly { name: string; firstTriangle: number }[];
  plans?: readonly Plan[];
  /** Solid cubes, `pixel` metres to the side (default 1), from the origin along +X, +Y and +Z. */
  voxels?: { solid: Cells; pixel?: number };
  /** Default `y`. */
  up?: Up;
  site?: Site;
}

function indicesOf({ vertices = [], triangles }: Model): Uint32Array {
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

function writeSite(out: Request, { floors = [], places = [], links = [], zones = [], geo }: Site): void {
  out.list(floors, (floor) => out.text(floor.name).number(floor.elevation * out.scale));
  out.list(places, ({ name, at, number = '', room = [] }) => {
    if (room.length % 9 !== 0)
      throw new VoxwayError(`the room of "${name}" needs nine numbers for each triangle`);
    out.text(name).point(at).text(number).positions(room);
  });
  out.list(links, (link) => {
    out.text(link.name).choice(linkKinds, link.kind ?? 'lift', `the kind of link "${link.name}"`);
    out.points(link.stops).option(link.cost).option(oneWayOf(link)).option(link.closed);
  });
  out.list(zones, (zone) =>
    out.text(zone.name).point(zone.min).point(zone.max).option(zone.cost).option(zone.closed),
  );
  out.flag(geo !== undefined);
  if (geo) out.number(geo.longitude).number(geo.latitude).number(geo.levelHeight);
}

export function writeModel(out: Request, model: Model): void {
  out.positions(model.vertices ?? []).bytes(indicesOf(model));
  out.list(model.objects ?? [], (object) => out.text(object.name).number(object.firstTriangle));
  out.choice(ups, model.up ?? 'y', 'up').flag(model.voxels !== undefined);
  if (model.voxels) writeSolids(out, toSolids(model.voxels.solid)).option(model.voxels.pixel);
  writeSite(out, model.site ?? {});
  out.list(model.plans ?? [], (plan) => {
    writeSolids(out, toSolids(plan.walls)).option(plan.pixel).option(plan.elevation).option(plan.wallHeight);
  });
}

export function readFloors(reply: Reply): Floor[] {
  return reply.list(() => ({ name: reply.text(), elevation: reply.number() / reply.scale }));
}

function readSite(reply: Reply): Site {
  return {
    floors: readFloors(reply),
    places: reply.list(() => ({
      name: reply.text(),
      at: reply.point(),
      number: reply.text(),
      room: reply.positions(),
    })),
    links: reply.list(() => ({
      name: reply.text(),
      kind: reply.choice(linkKinds),
      stops: reply.list(() => reply.point()),
      cost: reply.optional() ?? undefined,
      oneWay: reply.flag(),
      closed: reply.flag(),
    })),
    zones: reply.list(() => ({
      name: reply.text(),
      min: reply.point(),
      max: reply.point(),
      cost: reply.number(),
      closed: reply.flag(),
    })),
    geo: reply.flag()
      ? { longitude: reply.number(), latitude: reply.number(), levelHeight: reply.number() }
      : undefined,
  };
}

export function readModel(reply: Reply): Model {
  return {
    vertices: reply.positions(),
    triangles: new Uint32Array(reply.bytes()),
    objects: reply.list(() => ({ name: reply.text(), firstTriangle: reply.number() })),
    up: reply.choice(ups),
    voxels: reply.flag() ? { solid: readSolids(reply), pixel: reply.number() / reply.scale } : undefined,
    site: readSite(reply),
  };
}
