// What every scene with a route shows: the two markers, the route, whoever travels it, and what is in the way.
import {
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  Plane,
  type Raycaster,
  SphereGeometry,
  Vector3,
} from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { type Point, RouteLine, RouteRibbon, type RouteShape, RouteTube, Walker } from 'voxway/three';
import { bed, cart, drone, liftCar, wheelchair } from './bodies.js';
import { Figures } from './figures.js';
import { gaitOf, turnAlong } from './gait.js';
import { ring } from './labels.js';
import { colors, pin, pinHeight, showBeyond, showThrough } from './markers.js';
import { checked, setPaused, text } from './page.js';

export type Body = 'person' | 'wheelchair' | 'cart' | 'drone' | 'bed';
export type Side = 'from' | 'to';

export const sides = ['from', 'to'] as const;

const noCeiling = 1e9;

export class Journey extends Group {
  readonly hero = new Group();
  readonly walker = new Walker(this.hero, { points: [] });
  readonly pins = { from: pin(colors.from), to: pin(colors.to) };
  readonly obstacle = new Mesh(
    new SphereGeometry(0.4, 24, 16),
    new MeshBasicMaterial({ color: 0xf01830, transparent: true, opacity: 0.7, depthTest: false }),
  );
  readonly #styles = {
    line: new RouteLine(),
    ribbon: new RouteRibbon(null, { width: 0.32 }),
    tube: new RouteTube(null, { radius: 0.08 }),
  };
  readonly #ceiling = new Plane(new Vector3(0, -1, 0), noCeiling);
  readonly #beyond = this.#ceiling.clone().negate();
  readonly #copies = [this.#styles.ribbon.drawn as Mesh, this.#styles.tube.drawn as Mesh].flatMap((drawn) => [
    showThrough(drawn, colors.route),
    showBeyond(drawn, this.#ceiling, this.#beyond),
  ]);
  /** A line of a fixed width on the screen, over everything. */
  readonly #trace = new Line2(
    new LineGeometry(),
    new LineMaterial({ color: colors.route, linewidth: 4, depthTest: false, transparent: true }),
  );
  readonly #figure = new Figures(1, 14);
  readonly #vehicles = { wheelchair: wheelchair(), cart: cart(), drone: drone(), bed: bed() };
  readonly #liftCar = liftCar();
  #body: Body = 'person';
  #route: RouteShape & { headings?: Point[] } = { points: [] };
  /** Whether the end of the walk has paused the page. */
  #finished = false;
  /** The end of the walk does not pause the page while something else is moving. */
  keepsPlaying = false;
  /** Whether the scene is so large that a route of true size would be lost in it. */
  isFarOff = false;
  /** Metres walked by the keyboard, while that moves the hero. */
  driven: { distance: number; stride: number } | undefined;

  constructor() {
    super();
    this.hero.add(...Object.values(this.#vehicles));
    this.obstacle.renderOrder = 2;
    this.obstacle.add(ring());
    this.add(
      this.hero,
      this.#figure,
      this.#liftCar,
      this.#trace,
      this.obstacle,
      ...Object.values(this.pins),
      ...Object.values(this.#styles),
    );
    this.#trace.visible = false;
    this.setBody('person', 1);
  }

  setBody(body: Body, scale: number): void {
    this.#body = body;
    this.hero.scale.setScalar(scale);
    for (const [name, vehicle] of Object.entries(this.#vehicles)) vehicle.visible = name === body;
  }

  /** With `carryOn`, the walker keeps its distance along the way, as it should while a marker is dragged. */
  show(
    ends: Partial<Record<Side, Point | undefined>>,
    route: RouteShape | undefined,
    obstacle: Point | undefined,
    carryOn: boolean,
  ): void {
    const place = (object: Group | Mesh, at: Point | undefined) => {
      object.visible = at !== undefined;
      if (at) object.position.fromArray(at);
    };
    for (const side of sides) place(this.pins[side], ends[side]);
    place(this.obstacle, obstacle);
    const distance = carryOn ? this.walker.distance : 0;
    this.#route = route ?? { points: [] };
    this.walker.setRoute(this.#route);
    this.walker.distance = distance;
    if (this.#finished && !carryOn) {
      this.#finished = false;
      setPaused(false);
    }
    this.restyle();
    this.update(0);
  }

  /** Shows what is in the way. */
  mark(at: Point): void {
    this.obstacle.position.fromArray(at);
    this.obstacle.visible = true;
  }

  restyle(): void {
    for (const [name, style] of Object.entries(this.#styles))
      style.setRoute(name === text('style') ? this.#route : null);
    for (const copy of this.#copies) copy.geometry = (copy.parent as Mesh).geometry;
    const { points } = this.walker.curve;
    this.#trace.visible = this.isFarOff && points.length > 1;
    this.#trace.geometry.dispose();
    if (this.#trace.visible) this.#trace.geometry = new LineGeometry().setFromPoints([...points]);
  }

  /** Whatever is above this height, on storeys that are cut away, is drawn faint. */
  setCeiling(height: number): void {
    this.#ceiling.constant = height;
    this.#beyond.constant = -height;
    this.obstacle.material.opacity = this.obstacle.position.y > height ? 0.15 : 0.7;
    for (const { position, children } of Object.values(this.pins)) {
      ((children[0] as Mesh).material as Material).opacity = position.y > height ? 0.35 : 1;
    }
  }

  /** The marker under a ray, and how far the ray passes from its foot, so that a drag does not make it jump. */
  pinAt({ ray }: Raycaster): { side: Side; slip: Vector3 } | undefined {
    for (const side of sides) {
      const { visible, position } = this.pins[side];
      const top = new Vector3(0, pinHeight, 0).add(position);
      // From far away a marker is small, and the reach is about a fingertip.
      const reach = Math.max(0.35, 0.012 * ray.origin.distanceTo(position));
      if (visible && ray.distanceSqToSegment(position, top) < reach ** 2) {
        return { side, slip: position.clone().sub(ray.closestPointToPoint(position, new Vector3())) };
      }
    }
    return undefined;
  }

  /** Returns whether anything moved. */
  update(seconds: number): boolean {
    const { walker, hero } = this;
    hero.visible = this.#route.points.length > 0 || this.driven !== undefined;
    if (!this.driven) this.#walk(seconds);
    this.#styles.ribbon.update(seconds);
    this.#figure.pose(0, hero, { ...gaitOf(walker), ...this.driven, seated: this.#body === 'wheelchair' });
    this.#figure.commit(hero.visible && (this.#body === 'person' || this.#body === 'wheelchair') ? 1 : 0);
    this.#liftCar.visible = walker.ride?.kind === 'lift';
    this.#liftCar.position.copy(hero.position);
    return hero.visible && seconds > 0;
  }

  #walk(seconds: number): void {
    const { walker } = this;
    if (this.#finished && !checked('paused')) {
      this.#finished = false;
      walker.distance = 0;
    }
    walker.update(seconds);
    if (this.#route.headings) turnAlong(walker, this.#route.headings);
    if (seconds === 0 || !walker.arrived || !this.hero.visible || this.keepsPlaying) return;
    this.#finished = true;
    setPaused(true);
  }
}
