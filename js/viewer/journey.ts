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
import { type Point, RouteLine, RouteRibbon, type RouteShape, RouteTube, Walker } from 'voxway/three';
import { cart, drone, liftCar, wheelchair } from './bodies.js';
import { Figures } from './figures.js';
import { gaitOf } from './gait.js';
import { colors, pin, pinHeight, showBeyond, showThrough } from './markers.js';
import { text } from './page.js';

export type Body = 'person' | 'wheelchair' | 'cart' | 'drone';
export type Side = 'from' | 'to';

export const sides = ['from', 'to'] as const;

const noCeiling = 1e9;
/** Seconds at the goal before the walk starts again. */
const rest = 1.5;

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
  readonly #figure = new Figures(1, 14);
  readonly #vehicles = { wheelchair: wheelchair(), cart: cart(), drone: drone() };
  readonly #liftCar = liftCar();
  #body: Body = 'person';
  #route: RouteShape = { points: [] };
  #rested = 0;

  constructor() {
    super();
    this.hero.add(...Object.values(this.#vehicles));
    this.obstacle.renderOrder = 2;
    this.add(
      this.hero,
      this.#figure,
      this.#liftCar,
      this.obstacle,
      ...Object.values(this.pins),
      ...Object.values(this.#styles),
    );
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
    this.restyle();
    this.update(0);
  }

  restyle(): void {
    for (const [name, style] of Object.entries(this.#styles))
      style.setRoute(name === text('style') ? this.#route : null);
    for (const copy of this.#copies) copy.geometry = (copy.parent as Mesh).geometry;
  }

  /** Whatever is above this height, on storeys that are cut away, is drawn faint. */
  setCeiling(height: number): void {
    this.#ceiling.constant = height;
    this.#beyond.constant = -height;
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
    this.#rested = walker.arrived ? this.#rested + seconds : 0;
    if (this.#rested > rest) walker.distance = 0;
    walker.update(seconds);
    this.#styles.ribbon.update(seconds);
    hero.visible = this.#route.points.length > 0;
    this.#figure.pose(0, hero, { ...gaitOf(walker), seated: this.#body === 'wheelchair' });
    this.#figure.commit(hero.visible && (this.#body === 'person' || this.#body === 'wheelchair') ? 1 : 0);
    this.#liftCar.visible = walker.ride?.kind === 'lift';
    this.#liftCar.position.copy(hero.position);
    return hero.visible && seconds > 0;
  }
}
