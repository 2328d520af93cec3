// A route as a line, a ribbon or a tube.
import {
  BufferGeometry,
  Color,
  type ColorRepresentation,
  DataTexture,
  DoubleSide,
  type Line,
  LinearFilter,
  LinearMipmapLinearFilter,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  RepeatWrapping,
  SRGBColorSpace,
  type Material,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { VoxwayError } from '../base.js';
import type { Floor } from '../model.js';
import { RouteCurve, type RouteShape } from './curve.js';
import { Helper, type HelperOptions, overFloor, upVector } from './helper.js';
import { partsBetween, ribbonGeometry, tubeGeometry } from './route-geometry.js';

export interface DrawOptions extends HelperOptions {
  /** Default: blue. */
  color?: ColorRepresentation;
  /** From the floor, in scene units. Default: 2 cm. */
  gap?: number;
}

const routeBlue = 0x1f6fff;
/** Metres that a floor may lie under the elevation of its storey. */
const storeyTolerance = 0.5;

abstract class RouteObject<M extends Material> extends Helper {
  /** The line or mesh itself. Its geometry is replaced with the route. */
  readonly drawn: (Line | Mesh) & { material: M };
  protected readonly upward: Vector3;
  readonly #gap: number | undefined;
  #points: readonly Vector3[] = [];
  #metre = 1;
  /** The elevations of the storey that is shown, and of the next. */
  #storey: [own: number, next: number] = [-Infinity, Infinity];

  protected constructor(drawn: (Line | Mesh) & { material: M }, { gap, up }: DrawOptions) {
    super();
    this.drawn = this.own(drawn);
    this.drawn.visible = false;
    this.upward = upVector(up);
    this.#gap = gap;
  }

  /** Shows another route, or none, and disposes the old geometry. The same points rebuild nothing. */
  setRoute(route: RouteShape | null | undefined): void {
    const { points, metre } = new RouteCurve(route ?? { points: [] });
    if (points.length === this.#points.length && points.every((point, i) => point.equals(this.#points[i]!)))
      return;
    this.#points = points;
    this.#metre = metre;
    this.#rebuild();
  }

  /**
   * From now on draws only the part of a route that is on `floors[index]`, with the stairs that rise from it. `floors`
   * are as `world.info()` gives them. With no arguments, it draws every storey again.
   */
  showStorey(floors?: readonly Floor[], index = 0): void {
    const own = floors?.[index]?.elevation;
    if (floors && own === undefined)
      throw new VoxwayError(`there is no storey ${index}: they count from 0, and there are ${floors.length}`);
    const elevations = floors?.map(({ elevation }) => elevation) ?? [];
    const low = elevations.some((other) => other < own!) ? own! : -Infinity;
    const high = Math.min(...elevations.filter((other) => other > own!));
    if (low === this.#storey[0] && high === this.#storey[1]) return;
    this.#storey = [low, high];
    this.#rebuild();
  }

  #rebuild(): void {
    const metre = this.#metre;
    const [low, high] = this.#storey.map((elevation) => elevation - storeyTolerance * metre);
    const origin = this.#points[0] ?? new Vector3();
    const parts = partsBetween(this.#points, this.upward, low!, high!).map((part) =>
      this.build(
        part.map((point) => point.clone().sub(origin)),
        metre,
      ),
    );
    this.drawn.visible = parts.length > 0;
    this.drawn.position.copy(origin).addScaledVector(this.upward, this.#gap ?? 0.02 * metre);
    this.replace(this.drawn, parts.length > 1 ? mergeGeometries(parts) : (parts[0] ?? this.build([], metre)));
  }

  /** `metre` is the scene units in a metre. */
  protected abstract build(points: Vector3[], metre: number): BufferGeometry;
}

/** One pixel wide. */
export class RouteLine extends RouteObject<LineBasicMaterial> {
  constructor(route?: RouteShape | null, options: DrawOptions = {}) {
    super(
      new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: options.color ?? routeBlue })),
      options,
    );
    this.setRoute(route);
  }

  protected build(points: Vector3[]): BufferGeometry {
    const ends = points.slice(1).flatMap((_, i) => [i, i + 1]);
    return new BufferGeometry().setFromPoints(points).setIndex(ends);
  }
}

/** A white chevron that points along v. */
function arrowTexture(color: ColorRepresentation): DataTexture {
  const [width, height] = [32, 64];
  const { r, g, b } = new Color(color).convertLinearToSRGB();
  const pixels = new Uint8Array(width * height * 4);
  for (let i = 0; i < width * height; i++) {
    const across = Math.abs((i % width) + 0.5 - width / 2);
    const fromStroke = Math.abs(Math.floor(i / width) + across - 0.6 * height);
    const white = MathUtils.clamp(Math.min(5 - fromStroke, 0.36 * width - across), 0, 1);
    pixels.set(
      [r, g, b, 1].map((value) => 255 * MathUtils.lerp(value, 1, white)),
      4 * i,
    );
  }
  const texture = new DataTexture(pixels, width, height);
  return Object.assign(texture, {
    colorSpace: SRGBColorSpace,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy: 4,
    needsUpdate: true,
  });
}

/** A flat band with arrows, which move if `update` is called. */
export class RouteRibbon extends RouteObject<MeshBasicMaterial> {
  readonly #width: number | undefined;
  readonly #arrows: DataTexture;

  /** `width` is in scene units, above 0. Default: 25 cm. */
  constructor(route?: RouteShape | null, options: DrawOptions & { width?: number } = {}) {
    const map = arrowTexture(options.color ?? routeBlue);
    super(
      new Mesh(
        new BufferGeometry(),
        new MeshBasicMaterial({ map, side: DoubleSide, toneMapped: false, ...overFloor }),
      ),
      options,
    );
    this.#arrows = map;
    this.#width = options.width;
    this.setRoute(route);
  }

  /** Moves the arrows toward the goal, by two of them a second. */
  update(seconds: number): void {
    this.#arrows.offset.y = (this.#arrows.offset.y - 2 * seconds) % 1;
  }

  override dispose(): void {
    super.dispose();
    this.#arrows.dispose();
  }

  protected build(points: Vector3[], metre: number): BufferGeometry {
    const width = this.#width ?? 0.25 * metre;
    return ribbonGeometry(points, this.upward, width, 2 * width);
  }
}

/** A round tube that rests on the floor. It glows a little, so that it shows in a scene with no lights. */
export class RouteTube extends RouteObject<MeshStandardMaterial> {
  readonly #radius: number | undefined;

  /** `radius` is in scene units, above 0. Default: 6 cm. */
  constructor(route?: RouteShape | null, options: DrawOptions & { radius?: number } = {}) {
    const color = options.color ?? routeBlue;
    const material = new MeshStandardMaterial({
      color,
      emissive: color,
      emissiveIntensity: 0.4,
      roughness: 0.4,
    });
    super(new Mesh(new BufferGeometry(), material), options);
    this.#radius = options.radius;
    this.setRoute(route);
  }

  protected build(points: Vector3[], metre: number): BufferGeometry {
    const radius = this.#radius ?? 0.06 * metre;
    return tubeGeometry(
      points.map((point) => point.addScaledVector(this.upward, radius)),
      this.upward,
      radius,
    );
  }
}
