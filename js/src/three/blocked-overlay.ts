// One storey's blocked cells, with the axes that they run along.
import {
  ConeGeometry,
  CylinderGeometry,
  DataTexture,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  SRGBColorSpace,
  Vector3,
} from 'three';
import { toSolids } from '../cells.js';
import type { Plan } from '../model.js';
import type { RuntimeWorld as MetricWorld } from '../runtime-world.js';
import { upVector } from './helper.js';
import { defaultSpacing, glaze, levelAxes, metreOf, Overlay, type OverlayOptions } from './overlay.js';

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
