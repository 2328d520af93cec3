// A model baked for one profile, in a Worker, with what the viewer draws from it.
import { type Floor, mesh, type Model, type Surface, World } from 'voxway/three';
import { showProgress } from '../page.js';
import { chosenProfile, type Profile } from './agents.js';
import { without } from './objects.js';

export interface Baked {
  world: World;
  profile: Profile;
  surface: Surface;
}

export async function bake(model: Model, passable: ReadonlySet<string>, signal: AbortSignal): Promise<Baked> {
  const profile = chosenProfile();
  const { cell, gap, agent } = profile;
  showProgress(0);
  try {
    const world = await World.bake(without(model, passable), {
      cell,
      gap,
      agent,
      worker: true,
      signal,
      progress: showProgress,
    });
    return { world, profile, surface: world.surface(agent) };
  } finally {
    showProgress(undefined);
  }
}

/** At least one. */
export function floorsOf({ world, profile }: Baked): Floor[] {
  const { floors, min } = world.info(profile.agent);
  return floors.length > 0 ? floors : [{ name: 'Ground', elevation: min[1] }];
}

/** The model with its plans and voxels as triangles, for drawing. */
export async function drawable(model: Model, { world }: Baked): Promise<Model> {
  if (model.plans) return world.model();
  const { voxels, vertices = [], triangles = [], objects = [] } = model;
  if (!voxels) return model;
  const { positions, indices } = await mesh(voxels.solid, { greedy: true });
  return {
    site: model.site,
    vertices: Array.from(vertices).concat(Array.from(positions, (value) => value * (voxels.pixel ?? 1))),
    triangles: Array.from(triangles).concat(Array.from(indices, (vertex) => vertex + vertices.length / 3)),
    objects: [...objects, { name: '', firstTriangle: triangles.length / 3 }],
  };
}
