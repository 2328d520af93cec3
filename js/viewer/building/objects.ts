// A model's named objects.
import type { Model } from 'voxway/three';

export interface Run {
  name: string;
  /** Indices of vertices, three for each triangle. */
  corners: Uint32Array;
}

export function runsOf({ triangles = [], objects = [] }: Model): Run[] {
  const corners = triangles instanceof Uint32Array ? triangles : Uint32Array.from(triangles);
  const starts = [{ name: '', firstTriangle: 0 }, ...objects];
  return starts
    .map(({ name, firstTriangle }, i) => ({
      name,
      corners: corners.subarray(3 * firstTriangle, 3 * (starts[i + 1]?.firstTriangle ?? Infinity)),
    }))
    .filter((run) => run.corners.length > 0);
}

/** The model without the objects of these names. */
export function without(model: Model, names: ReadonlySet<string>): Model {
  const runs = runsOf(model).filter(({ name }) => !names.has(name));
  const triangles = new Uint32Array(runs.reduce((sum, { corners }) => sum + corners.length, 0));
  let next = 0;
  const objects = runs.map(({ name, corners }) => {
    triangles.set(corners, next);
    next += corners.length;
    return { name, firstTriangle: (next - corners.length) / 3 };
  });
  return { ...model, triangles, objects };
}
