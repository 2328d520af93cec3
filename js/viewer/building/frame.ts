// The viewer works with Y up and near the origin, where 32-bit vertices are exact enough.
import { type FlatCells, type Model, type Point, type PointLike } from 'voxway/three';

/** Metres from the origin beyond which a model is moved to it. */
const far = 5000;

export function asPoint(point: PointLike): Point {
  return 'x' in point ? [point.x, point.y, point.z] : [point[0]!, point[1]!, point[2]!];
}

/** Cell (x, y, z) of a Z-up grid goes to (x, z, last - y). */
function standUp({ size: [width = 0, depth = 0, height = 1], values }: FlatCells): FlatCells {
  const turned = new Uint8Array(values.length).map((_, i) => {
    const [x, y, z] = [i % width, Math.floor(i / width) % height, Math.floor(i / (width * height))];
    return values[x + width * (depth - 1 - z + depth * y)]!;
  });
  return { size: [width, height, depth], values: turned };
}

export class Frame {
  readonly zUp: boolean;
  /** In the model's own coordinates. It keeps heights as they are. */
  readonly #origin: Point = [0, 0, 0];

  constructor({ up, vertices = [], voxels }: Model) {
    this.zUp = up === 'z';
    if (voxels) {
      if (this.zUp) this.#origin[1] = (voxels.solid as FlatCells).size[1]! * (voxels.pixel ?? 1);
      return;
    }
    for (const axis of [0, this.zUp ? 1 : 2]) {
      const value = vertices[axis] ?? 0;
      if (Math.abs(value) > far) this.#origin[axis] = Math.round(value);
    }
  }

  toViewer(point: PointLike): Point {
    const [x, y, z] = asPoint(point);
    const [a, b, c] = this.#origin;
    return this.zUp ? [x - a, z - c, b - y] : [x - a, y - b, z - c];
  }

  toModel([x, y, z]: Point): Point {
    const [a, b, c] = this.#origin;
    return this.zUp ? [x + a, b - z, y + c] : [x + a, y + b, z + c];
  }

  directionToModel([x, y, z]: Point): Point {
    return this.zUp ? [x, -z, y] : [x, y, z];
  }

  model({ vertices = [], triangles, objects, voxels, plans, site = {} }: Model): Model {
    return {
      plans,
      vertices: this.#positions(vertices),
      triangles,
      objects,
      voxels: voxels && this.zUp ? { ...voxels, solid: standUp(voxels.solid as FlatCells) } : voxels,
      site: {
        floors: site.floors,
        places: site.places?.map((place) => ({
          ...place,
          at: this.toViewer(place.at),
          room: this.#positions(place.room ?? []),
        })),
        links: site.links?.map((link) => ({ ...link, stops: link.stops.map((stop) => this.toViewer(stop)) })),
        doors: site.doors?.map((door) => ({
          ...door,
          at: this.toViewer(door.at),
          along: door.along && this.zUp ? [door.along[0], door.along[2], -door.along[1]] : door.along,
        })),
        exits: site.exits?.map((exit) => this.toViewer(exit)),
        zones: site.zones?.map((zone) => {
          const [a, b] = [this.toViewer(zone.min), this.toViewer(zone.max)];
          return {
            ...zone,
            min: a.map((value, i) => Math.min(value, b[i]!)),
            max: a.map((value, i) => Math.max(value, b[i]!)),
          };
        }),
      },
    };
  }

  #positions(values: ArrayLike<number>): Float64Array {
    const moved = new Float64Array(values.length);
    for (let i = 0; i < values.length; i += 3)
      moved.set(this.toViewer([values[i]!, values[i + 1]!, values[i + 2]!]), i);
    return moved;
  }
}
