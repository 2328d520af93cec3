// Draws a model, cuts it away above a storey, and finds what a ray hits.
import {
  BackSide,
  Box3,
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  EdgesGeometry,
  FrontSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  Plane,
  type Raycaster,
  Vector3,
} from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { Floor, Model } from 'voxway/three';
import { type Finish, finishes, finishOf } from './finishes.js';
import { type Run, runsOf } from './objects.js';

/** Metres above its floor at which a low wall ends. An odd figure, so that no window sill lies in the cut. */
const sill = 0.83;
/** Outlines take long to find, and crowd a large model. */
const mostOutlinedTriangles = 40_000;
const noCut = 1e9;

export interface Hit {
  point: Vector3;
  object: string;
  /** A wall by its name, or any steep face. */
  wall: boolean;
}

/** The objects that are drawn as one mesh. */
interface Batch {
  finish: Finish;
  /** Of the floor that its walls stand on. */
  elevation: number;
  runs: Run[];
}

interface Piece {
  batch: Batch;
  geometry: BufferGeometry;
  /** Keeps what is below the cut, and below the sill of a low wall. */
  top: Plane;
  ghost?: Mesh;
  tree?: MeshBVH;
}

function geometryOf(
  vertices: ArrayLike<number>,
  runs: readonly Run[],
  textured?: Finish['textured'],
): BufferGeometry {
  const positions = new Float32Array(3 * runs.reduce((sum, { corners }) => sum + corners.length, 0));
  let next = 0;
  for (const { corners } of runs) {
    for (const vertex of corners)
      for (let axis = 0; axis < 3; axis++) positions[next++] = vertices[3 * vertex + axis]!;
  }
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  geometry.computeVertexNormals();
  if (!textured) return geometry;
  const normals = geometry.getAttribute('normal');
  const uvs = new BufferAttribute(new Float32Array(2 * normals.count), 2);
  for (let i = 0; i < normals.count; i++) {
    const [x, y, z] = [positions[3 * i]!, positions[3 * i + 1]!, positions[3 * i + 2]!];
    if (Math.abs(normals.getY(i)) > 0.7 !== (textured === 'level')) continue;
    if (textured === 'level') uvs.setXY(i, x, z);
    else uvs.setXY(i, x + z, y);
  }
  return geometry.setAttribute('uv', uvs);
}

/** The edges of all faces that are not level. A floor in pieces would show its seams, and a wall outlines it anyway. */
function outlineOf(geometry: BufferGeometry): EdgesGeometry {
  const normals = geometry.getAttribute('normal');
  const corners = Array.from({ length: normals.count }, (_, i) => i).filter(
    (i) => Math.abs(normals.getY(i)) < 0.999,
  );
  return new EdgesGeometry(
    new BufferGeometry().setAttribute('position', geometry.getAttribute('position')).setIndex(corners),
    30,
  );
}

function batchesOf(vertices: ArrayLike<number>, runs: readonly Run[], floors: readonly Floor[]): Batch[] {
  const batches = new Map<string, Batch>();
  for (const run of runs) {
    const finish = finishOf(run.name);
    const base = finish.wall
      ? run.corners.reduce((low, vertex) => Math.min(low, vertices[3 * vertex + 1]!), Infinity)
      : 0;
    const elevation = finish.wall
      ? (floors.findLast((floor) => floor.elevation < base + 0.5)?.elevation ?? base)
      : 0;
    const key = `${finishes.indexOf(finish)} ${elevation}`;
    if (!batches.has(key)) batches.set(key, { finish, elevation, runs: [] });
    batches.get(key)!.runs.push(run);
  }
  return [...batches.values()];
}

function nameOfTriangle(runs: readonly Run[], triangle: number): string {
  let end = 0;
  return runs.find(({ corners }) => (end += corners.length) > 3 * triangle)!.name;
}

export class BuildingMesh extends Group {
  readonly bounds = new Box3();
  /** Keeps what is below the cut. */
  readonly cut = new Plane(new Vector3(0, -1, 0), noCut);
  readonly #pieces: Piece[] = [];

  constructor(model: Model, floors: readonly Floor[], passable: ReadonlySet<string>) {
    super();
    const { vertices = [], triangles = [] } = model;
    const runs = runsOf(model);
    const outlined = triangles.length / 3 <= mostOutlinedTriangles;
    for (const batch of batchesOf(
      vertices,
      runs.filter(({ name }) => !passable.has(name)),
      floors,
    )) {
      this.#addBatch(batch, geometryOf(vertices, batch.runs, batch.finish.textured), outlined);
    }
    const opened = geometryOf(
      vertices,
      runs.filter(({ name }) => passable.has(name)),
    );
    this.add(new Mesh(opened, this.#glass(0x12b368, 0.2, [this.cut])));
  }

  /** `height` is where the model is cut; `undefined` shows all of it. */
  cutAway(height: number | undefined, lowWalls: boolean): void {
    this.cut.constant = height ?? noCut;
    for (const { batch, top, ghost } of this.#pieces) {
      top.constant = Math.min(
        this.cut.constant,
        batch.finish.wall && lowWalls ? batch.elevation + sill : noCut,
      );
      if (ghost) ghost.visible = lowWalls;
    }
  }

  /** The nearest hit on what is shown solid. */
  pick({ ray }: Raycaster, accept: (hit: Hit) => boolean = () => true): Hit | undefined {
    const hits = this.#pieces.flatMap((piece) => {
      piece.tree ??= new MeshBVH(piece.geometry, { indirect: true });
      return piece.tree
        .raycast(ray, DoubleSide)
        .filter(({ point }) => point.y <= piece.top.constant)
        .map(({ point, distance, face, faceIndex }) => {
          const wall = piece.batch.finish.wall === true || Math.abs(face!.normal.y) < 0.3;
          // The underside of a wall lies in the floor, and has to win.
          return {
            point,
            distance: distance - (wall ? 1e-3 : 0),
            wall,
            object: nameOfTriangle(piece.batch.runs, faceIndex!),
          };
        });
    });
    return hits.sort((a, b) => a.distance - b.distance).find(accept);
  }

  #glass(color: number, opacity: number, clippingPlanes: Plane[]): MeshBasicMaterial {
    return new MeshBasicMaterial({ color, opacity, clippingPlanes, transparent: true, depthWrite: false });
  }

  #addBatch(batch: Batch, geometry: BufferGeometry, outlined: boolean): void {
    const { wall, look } = batch.finish;
    const top = this.cut.clone();
    const clippingPlanes = [top];
    // Pushed back a little, so that outlines and overlays stay crisp.
    const offset = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
    const material = new MeshStandardMaterial({
      roughness: 0.9,
      side: DoubleSide,
      shadowSide: DoubleSide,
      clippingPlanes,
      clipShadows: true,
      ...offset,
      ...look(),
    });
    const solid = Object.assign(new Mesh(geometry, material), {
      castShadow: !material.transparent,
      receiveShadow: true,
    });
    this.add(solid);
    geometry.computeBoundingBox();
    this.bounds.union(geometry.boundingBox!);
    if (outlined) {
      const ink = new LineBasicMaterial({
        color: 0x2a3550,
        transparent: true,
        opacity: 0.22,
        clippingPlanes,
      });
      this.add(new LineSegments(outlineOf(geometry), ink));
    }
    const piece: Piece = { batch, geometry, top };
    this.#pieces.push(piece);
    if (!wall || material.transparent) return;
    // The inside of a cut wall is one flat colour, which reads as a section through it.
    material.side = FrontSide;
    this.add(
      new Mesh(
        geometry,
        new MeshBasicMaterial({
          color: 0x7c879c,
          side: BackSide,
          clippingPlanes,
          ...offset,
          polygonOffsetFactor: 2,
          polygonOffsetUnits: 4,
        }),
      ),
    );
    piece.ghost = new Mesh(
      geometry,
      this.#glass(0xffffff, 0.1, [this.cut, new Plane(new Vector3(0, 1, 0), -batch.elevation - sill)]),
    );
    this.add(piece.ghost);
  }
}
