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

/** The model with one more object, which has nine numbers for each triangle. */
export function withObject(model: Model, name: string, corners: readonly number[]): Model {
  const { vertices = [], triangles = [], objects = [] } = model;
  const added = Array.from({ length: corners.length / 3 }, (_, i) => vertices.length / 3 + i);
  return {
    ...model,
    vertices: Array.from(vertices).concat(corners),
    triangles: Array.from(triangles).concat(added),
    objects: [...objects, { name, firstTriangle: triangles.length / 3 }],
  };
}

/** An authoring tool's names, such as "Desk:1525 x 762mm:167", are cut to what a person would say. */
export function shortName(name: string): string {
  const letters = [...(name.split(':')[0] || name)];
  return letters.length > 24 ? `${letters.slice(0, 23).join('')}…` : letters.join('');
}
