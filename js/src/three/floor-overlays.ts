// The floor and its clearance, drawn over the scene.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  SRGBColorSpace,
  Vector3,
} from 'three';
import type { RuntimeWorld as MetricWorld } from '../runtime-world.js';
import { upVector } from './helper.js';
import { defaultSpacing, glaze, levelAxes, metreOf, Overlay, type OverlayOptions } from './overlay.js';

function geometryAbout(origin: Vector3, positions: ArrayLike<number>): BufferGeometry {
  const relative = new Float32Array(positions.length);
  for (let i = 0; i < relative.length; i++) relative[i] = positions[i]! - origin.getComponent(i % 3);
  return new BufferGeometry().setAttribute('position', new BufferAttribute(relative, 3));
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
    const offsets = Float64Array.from(
      corners.flatMap(([u, v]) =>
        column.clone().multiplyScalar(u).addScaledVector(row, v).sub(origin).toArray(),
      ),
    );
    const shadesToMetre = 128;
    const shades = Array.from({ length: 2 * shadesToMetre + 1 }, (_, i) =>
      new Color().setHSL((0.3 * i) / shadesToMetre, 0.85, 0.55, SRGBColorSpace),
    );
    const positions = new Float32Array(samples.length * offsets.length);
    const colors = new Float32Array(positions.length);
    let next = 0;
    for (const { at, clearance } of samples) {
      const { r, g, b } = shades[Math.min(Math.round(clearance * shadesToMetre), shades.length - 1)]!;
      const [x, y, z] = at;
      for (let i = 0; i < offsets.length; i += 3, next += 3) {
        positions[next] = x + offsets[i]!;
        positions[next + 1] = y + offsets[i + 1]!;
        positions[next + 2] = z + offsets[i + 2]!;
        colors[next] = r;
        colors[next + 1] = g;
        colors[next + 2] = b;
      }
    }
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
    this.replace(this.#tiles, geometry.setAttribute('color', new BufferAttribute(colors, 3)));
    this.position.copy(origin).addScaledVector(up, 0.01 * metreOf(world));
  }
}
