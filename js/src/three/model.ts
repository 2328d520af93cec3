// The triangles of a three.js scene, in world space.
import {
  type BatchedMesh,
  type InstancedMesh,
  type LOD,
  type Material,
  Matrix4,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
  Vector3,
} from 'three';
import { VoxwayError } from '../base.js';
import type { Model, ModelObject } from '../model.js';

export interface FilterOptions {
  /**
   * Return false to leave an object out, with its children. Default: whatever is `visible`.
   * Lines, points, sprites and voxway's own helpers never count.
   */
  filter?: (object: Object3D) => boolean;
  /** A name for a mesh that `cost` and `avoid` match, beside its own, its materials' and its parents'. */
  area?: (mesh: Mesh) => string | undefined;
}

/** A run of a geometry's corners, drawn once. */
interface Part {
  matrix: Matrix4;
  start: number;
  count: number;
}

function batchedParts(mesh: BatchedMesh): Part[] {
  const parts: Part[] = [];
  // r170 does not count its instances, and gives -1 for a deleted one.
  for (let id = 0, left = mesh.instanceCount ?? Infinity; left > 0 && id < mesh.maxInstanceCount; id++) {
    let geometryId: number;
    try {
      geometryId = mesh.getGeometryIdAt(id);
    } catch {
      continue; // three.js has no other way to tell that an instance was deleted.
    }
    if (geometryId < 0) continue;
    left--;
    if (!mesh.getVisibleAt(id)) continue;
    const { start, count } = mesh.getGeometryRangeAt(geometryId);
    parts.push({ matrix: mesh.getMatrixAt(id, new Matrix4()).premultiply(mesh.matrixWorld), start, count });
  }
  return parts;
}

/** The corners that one material is drawn on. */
interface Run {
  start: number;
  count: number;
  material: Material;
}

function runsOf({ geometry, material }: Mesh): Run[] {
  if (!Array.isArray(material)) return [{ start: 0, count: Infinity, material }];
  return geometry.groups.flatMap(({ start, count, materialIndex = 0 }) =>
    material[materialIndex]?.visible ? { start, count, material: material[materialIndex] } : [],
  );
}

function partsOf(mesh: Mesh, run: Run): Part[] {
  if ('isBatchedMesh' in mesh) return batchedParts(mesh as BatchedMesh);
  const { index, drawRange } = mesh.geometry;
  const corners = (index ?? mesh.geometry.getAttribute('position')).count;
  const start = Math.max(drawRange.start, run.start);
  const count = Math.max(
    Math.min(drawRange.start + drawRange.count, run.start + run.count, corners) - start,
    0,
  );
  if (!('isInstancedMesh' in mesh)) return [{ matrix: mesh.matrixWorld, start, count }];
  const instanced = mesh as InstancedMesh;
  return Array.from({ length: instanced.count }, (_, i) => {
    const matrix = new Matrix4();
    instanced.getMatrixAt(i, matrix);
    return { matrix: matrix.premultiply(mesh.matrixWorld), start, count };
  });
}

function nameOf(object: Object3D | null): string {
  return object ? object.name || nameOf(object.parent) : '';
}

function describe(object: Object3D): string {
  if (object.name) return `"${object.name}"`;
  const owner = nameOf(object);
  return `${object.type} ${object.id} (no name${owner && `, inside "${owner}"`})`;
}

class Collector {
  readonly vertices: number[] = [];
  readonly triangles: number[] = [];
  readonly objects: ModelObject[] = [];

  add(mesh: Mesh, area = ''): void {
    if (!mesh.geometry.hasAttribute('position')) return;
    if ('isSkinnedMesh' in mesh)
      for (const bone of (mesh as SkinnedMesh).skeleton.bones) bone.updateWorldMatrix(true, false);
    const name = nameOf(mesh);
    const owners = [area];
    mesh.traverseAncestors((parent) => owners.push(parent.name));
    for (const run of runsOf(mesh)) {
      const aliases = [...owners, run.material.name].filter((alias) => alias && alias !== name);
      this.objects.push({
        name,
        firstTriangle: this.triangles.length / 3,
        ...(aliases.length > 0 && { aliases }),
      });
      for (const part of partsOf(mesh, run)) this.#addPart(mesh, part);
    }
  }

  #addPart(mesh: Mesh, { matrix, start, count }: Part): void {
    const { index } = mesh.geometry;
    const added = new Map<number, number>();
    const point = new Vector3();
    for (let corner = start; corner < start + count - (count % 3); corner++) {
      const vertex = index ? index.getX(corner) : corner;
      let at = added.get(vertex);
      if (at === undefined) {
        at = this.vertices.length / 3;
        if (index) added.set(vertex, at);
        const { x, y, z } = mesh.getVertexPosition(vertex, point).applyMatrix4(matrix);
        if (!Number.isFinite(x + y + z)) {
          throw new VoxwayError(
            `vertex ${vertex} of ${describe(mesh)} is at ${x}, ${y}, ${z}; mend its positions or its transform, or leave it out with a filter`,
          );
        }
        this.vertices.push(x, y, z);
      }
      this.triangles.push(at);
    }
  }
}

/** What `World.fromObject3D` bakes: every mesh in and below `root`, in the scene's own unit. */
export function modelFromObject3D(root: Object3D, { filter, area }: FilterOptions = {}): Model {
  const collector = new Collector();
  const visit = (object: Object3D, visible: boolean) => {
    if ('isVoxwayHelper' in object || (object !== root && !(filter ? filter(object) : visible))) return;
    // The fat lines of three.js are meshes in name only.
    if ('isMesh' in object && !('isLineSegments2' in object))
      collector.add(object as Mesh, area?.(object as Mesh));
    // Of a LOD, the finest level counts, whichever the camera has made visible.
    const levels = 'isLOD' in object ? (object as LOD).levels.map((level) => level.object) : [];
    for (const child of object.children) {
      if (levels.indexOf(child) <= 0) visit(child, child.visible || child === levels[0]);
    }
  };
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true); // Only this one also updates a skin's bind matrix.
  visit(root, true);
  const { vertices, triangles, objects } = collector;
  if (triangles.length === 0) {
    throw new VoxwayError(
      `${describe(root)} has no triangles; wait until the model has loaded, and check the filter`,
    );
  }
  return {
    vertices: new Float64Array(vertices),
    triangles: new Uint32Array(triangles),
    objects,
    up: root.up.z > root.up.y ? 'z' : 'y',
  };
}
