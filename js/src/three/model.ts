// The triangles of a three.js scene, in world space.
import { type BatchedMesh, type InstancedMesh, Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import { VoxwayError } from '../base.js';
import type { Model } from '../model.js';

export interface FilterOptions {
  /**
   * Return false to leave an object out, with its children. Default: whatever is `visible`.
   * Lines, points, sprites and voxway's own helpers never count.
   */
  filter?: (object: Object3D) => boolean;
}

/** A run of a geometry's corners, drawn once. */
interface Part {
  matrix: Matrix4;
  start: number;
  count: number;
}

function batchedParts(mesh: BatchedMesh): Part[] {
  const parts: Part[] = [];
  for (let id = 0, left = mesh.instanceCount; left > 0 && id < mesh.maxInstanceCount; id++) {
    let geometryId: number;
    try {
      geometryId = mesh.getGeometryIdAt(id);
    } catch {
      continue; // three.js has no other way to tell that an instance was deleted.
    }
    left--;
    if (!mesh.getVisibleAt(id)) continue;
    const { start, count } = mesh.getGeometryRangeAt(geometryId);
    parts.push({ matrix: mesh.getMatrixAt(id, new Matrix4()).premultiply(mesh.matrixWorld), start, count });
  }
  return parts;
}

function partsOf(mesh: Mesh): Part[] {
  if ('isBatchedMesh' in mesh) return batchedParts(mesh as BatchedMesh);
  const { index, drawRange } = mesh.geometry;
  const { start } = drawRange;
  const count = Math.min(drawRange.count, (index ?? mesh.geometry.getAttribute('position')).count - start);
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
  readonly objects: { name: string; firstTriangle: number }[] = [];

  add(mesh: Mesh): void {
    if (!mesh.geometry.hasAttribute('position')) return;
    this.objects.push({ name: nameOf(mesh), firstTriangle: this.triangles.length / 3 });
    for (const part of partsOf(mesh)) this.#addPart(mesh, part);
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
export function modelFromObject3D(
  root: Object3D,
  { filter = (object) => object.visible }: FilterOptions = {},
): Model {
  const collector = new Collector();
  const visit = (object: Object3D) => {
    if ('isVoxwayHelper' in object || (object !== root && !filter(object))) return;
    // The fat lines of three.js are meshes in name only.
    if ('isMesh' in object && !('isLineSegments2' in object)) collector.add(object as Mesh);
    object.children.forEach(visit);
  };
  root.updateWorldMatrix(true, true);
  visit(root);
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
