// What the engine sees, drawn over the scene: the floor, the clearance and the blocked cells.
import {
  BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  DataTexture,
  DoubleSide,
  Float32BufferAttribute,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  SRGBColorSpace,
  Vector3,
} from 'three';
import { toSolids } from '../cells.js';
import type { Plan } from '../model.js';
import type { Agent } from '../route.js';
import type { World as MetricWorld } from '../world.js';
import { type CurveOptions, upVector } from './curve.js';
import { Helper, overFloor } from './helper.js';
import { World } from './world.js';

export interface OverlayOptions extends Agent, CurveOptions {
  /** Metres between the cells drawn, above 0. Default 0.2. */
  spacing?: number;
  /** Of the storey whose blocked cells are drawn, in scene units. Default: the lowest. */
  elevation?: number;
}

const defaultSpacing = 0.2;
const glaze = { transparent: true, depthWrite: false, side: DoubleSide, toneMapped: false, ...overFloor };
const metreOf = (world: MetricWorld) => (world instanceof World ? world.metre : 1);

/** The level axes along which columns and rows run. */
function levelAxes(up: Vector3): [Vector3, Vector3] {
  return [new Vector3(1, 0, 0), up.z > up.y ? new Vector3(0, 1, 0) : new Vector3(0, 0, 1)];
}

function geometryAbout(origin: Vector3, positions: ArrayLike<number>): BufferGeometry {
  const relative = Float32Array.from(positions, (value, i) => value - origin.getComponent(i % 3));
  return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(relative, 3));
}

abstract class Overlay<Source extends MetricWorld | Plan> extends Helper {
  #options: OverlayOptions = {};
  #drawn = '';

  protected constructor(private readonly source: Source) {
    super();
  }

  /** Rebuilds the overlay if the world or the options have changed. Cheap enough to call in every frame. */
  update(options: OverlayOptions = this.#options): void {
    const state = JSON.stringify(['revision' in this.source && this.source.revision, options]);
    if (state !== this.#drawn) this.build(this.source, options);
    this.#options = options;
    this.#drawn = state;
  }

  protected abstract build(source: Source, options: OverlayOptions): void;
}

/** The floor that an agent's height, step and slope allow, and the edges where it ends. */
export class FloorOverlay extends Overlay<MetricWorld> {
  readonly #floor = this.own(
    new Mesh(new BufferGeometry(), new MeshBasicMaterial({ color: 0x19b5a5, opacity: 0.4, ...glaze })),
  );
  readonly #walls = this.own(
    new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: 0x05564e })),
  );

  constructor(world: MetricWorld, options: OverlayOptions = {}) {
    super(world);
    this.update(options);
  }

  protected build(world: MetricWorld, options: OverlayOptions): void {
    const { triangles, walls } = world.surface(options);
    const origin = triangles.length > 0 ? new Vector3().fromArray(triangles) : new Vector3();
    this.replace(this.#floor, geometryAbout(origin, triangles));
    this.replace(this.#walls, geometryAbout(origin, walls));
    this.position.copy(origin).addScaledVector(upVector(options.up), 0.01 * metreOf(world));
  }
}

/** Where the agent can stand, from red beside a wall to blue at 2 m from one. */
export class ClearanceOverlay extends Overlay<MetricWorld> {
  readonly #tiles = this.own(
    new Mesh(new BufferGeometry(), new MeshBasicMaterial({ vertexColors: true, opacity: 0.75, ...glaze })),
  );

  constructor(world: MetricWorld, options: OverlayOptions = {}) {
    super(world);
    this.update(options);
  }

  protected build(world: MetricWorld, options: OverlayOptions): void {
    const { samples, spacing } = world.field([], options.spacing ?? defaultSpacing, options);
    const up = upVector(options.up);
    const [column, row] = levelAxes(up).map((axis) =>
      axis.multiplyScalar((spacing * metreOf(world)) / 2),
    ) as [Vector3, Vector3];
    const corners = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, -1],
      [1, 1],
      [-1, 1],
    ] as const;
    const origin = new Vector3(...(samples[0]?.at ?? []));
    const positions = new Float32Array(samples.length * corners.length * 3);
    const colors = new Float32Array(positions.length);
    const [corner, color] = [new Vector3(), new Color()];
    let next = 0;
    for (const { at, clearance } of samples) {
      color.setHSL(0.3 * clearance, 0.85, 0.55, SRGBColorSpace);
      for (const [u, v] of corners) {
        corner
          .fromArray(at)
          .sub(origin)
          .addScaledVector(column, u)
          .addScaledVector(row, v)
          .toArray(positions, next);
        color.toArray(colors, next);
        next += 3;
      }
    }
    const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3));
    this.replace(this.#tiles, geometry.setAttribute('color', new Float32BufferAttribute(colors, 3)));
    this.position.copy(origin).addScaledVector(up, 0.01 * metreOf(world));
  }
}

/** One storey's cells, in scene units. */
interface Layer {
  /** The outer corner of cell (0, 0). */
  origin: Vector3;
  cell: number;
  columns: number;
  rows: number;
  blocked: Uint8Array;
}

function layerOfPlan({ walls, pixel = 1, elevation = 0 }: Plan, up: Vector3): Layer {
  const { size, values } = toSolids(walls);
  return {
    origin: up.clone().multiplyScalar(elevation),
    cell: pixel,
    columns: size[0],
    rows: size[1],
    blocked: values,
  };
}

function layerOfWorld(world: MetricWorld, options: OverlayOptions, up: Vector3): Layer {
  const { samples, spacing } = world.field([], options.spacing ?? defaultSpacing, options);
  const info = world.info(options);
  const [min, max, at] = [new Vector3(...info.min), new Vector3(...info.max), new Vector3()];
  const elevation = options.elevation ?? info.floors[0]?.elevation ?? min.dot(up);
  const cell = spacing * metreOf(world);
  const axes = levelAxes(up);
  // The cells are centred on the samples, and cover the model.
  const origin = up.clone().multiplyScalar(elevation);
  for (const axis of axes) {
    const edge = at.fromArray(samples[0]?.at ?? info.min).dot(axis) - cell / 2;
    origin.addScaledVector(axis, edge - Math.ceil((edge - min.dot(axis)) / cell) * cell);
  }
  const along = (point: Vector3) =>
    axes.map((axis) => Math.floor((point.dot(axis) - origin.dot(axis)) / cell)) as [number, number];
  const [columns, rows] = along(max).map((last) => last + 1) as [number, number];
  const blocked = new Uint8Array(columns * rows).fill(1);
  for (const sample of samples) {
    if (Math.abs(at.fromArray(sample.at).dot(up) - elevation) > 0.5 * metreOf(world)) continue;
    const [column, row] = along(at);
    blocked[column + row * columns] = 0;
  }
  return { origin, cell, columns, rows, blocked };
}

function layerTexture({ columns, rows, blocked }: Layer): DataTexture {
  const pixels = new Uint8Array(4 * columns * rows);
  for (let i = 0; i < columns * rows; i++) {
    // A faint chequer keeps neighbouring cells apart.
    const odd = ((i % columns) + Math.floor(i / columns)) % 2;
    pixels.set(blocked[i] ? [226, 48, 66, 150 + 30 * odd] : [255, 255, 255, 30 * odd], 4 * i);
  }
  pixels.set([255, 200, 0, 255]);
  return Object.assign(new DataTexture(pixels, columns, rows), {
    colorSpace: SRGBColorSpace,
    needsUpdate: true,
  });
}

/**
 * Blocked cells in red, cell (0, 0) in yellow, an orange arrow along the columns' axis and a blue one along the rows',
 * all drawn through the model. Given a plan, it shows that array as voxway reads it, with `pixel` and `elevation` in
 * scene units. Given a world, it shows where the agent cannot stand on one storey.
 */
export class BlockedOverlay extends Overlay<MetricWorld | Plan> {
  readonly #cells = this.own(
    new Mesh(
      new PlaneGeometry().translate(0.5, 0.5, 0),
      new MeshBasicMaterial({ depthTest: false, ...glaze }),
    ),
  );
  readonly #arrows = [0xff8c00, 0x1f5fe0].map((color) =>
    [
      new CylinderGeometry(0.012, 0.012, 0.85).translate(0, 0.425, 0),
      new ConeGeometry(0.045, 0.15).translate(0, 0.925, 0),
    ].map((geometry) =>
      this.own(new Mesh(geometry, new MeshBasicMaterial({ color, depthTest: false, ...glaze }))),
    ),
  );

  constructor(source: MetricWorld | Plan, options: OverlayOptions = {}) {
    super(source);
    this.renderOrder = 1;
    this.update(options);
  }

  override dispose(): void {
    super.dispose();
    this.#cells.material.map?.dispose();
  }

  protected build(source: MetricWorld | Plan, options: OverlayOptions): void {
    const up = upVector(options.up);
    const layer = 'walls' in source ? layerOfPlan(source, up) : layerOfWorld(source, options, up);
    this.position.copy(layer.origin);
    this.#cells.material.map?.dispose();
    this.#cells.material.map = layerTexture(layer);
    this.#cells.scale.set(layer.columns * layer.cell, layer.rows * layer.cell, 1);
    this.#cells.rotation.x = up.z > up.y ? 0 : Math.PI / 2;
    levelAxes(up).forEach((axis, i) => {
      for (const part of this.#arrows[i]!) {
        part.renderOrder = 1;
        part.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), axis);
        part.scale.setScalar((Math.max(layer.columns, layer.rows) * layer.cell) / 4);
      }
    });
  }
}
