// A baked model to click routes in.
import { Group, type Raycaster, Vector3 } from 'three';
import type { Model, Point, Route, RouteOptions } from 'voxway/three';
import { formatPoint, parsePoint } from '../address.js';
import { Journey, type Side, sides } from '../journey.js';
import { type Action, checked, control, element, make, number, say, sayError, text, timed } from '../page.js';
import type { Drag, ViewerScene } from '../scene.js';
import type { Stage } from '../stage.js';
import { agentFromAddress, agentToAddress, applyPreset, scaleOf } from './agents.js';
import { bake, type Baked, drawable } from './baked.js';
import { BuildingView } from './building-view.js';
import { Crate } from './crate.js';
import { Crowd } from './crowd.js';
import { longRoute } from './first-ends.js';
import { Frame } from './frame.js';
import type { End } from './places.js';
import { report, reportNoEnds, reportNoFloor } from './report.js';

/** Metres above a marker at which a drone starts and ends. */
const hover = 1.2;

export class BuildingScene implements ViewerScene {
  readonly kind = 'building';
  readonly root = new Group();
  readonly journey = new Journey();
  readonly crowd = new Crowd();
  readonly crate = new Crate();
  readonly hero = this.journey.hero;
  readonly bounds;
  route: Route | undefined;
  #ends: { from?: End; to?: End } = {};
  /** A point on the main floor, from which random ends and the crowd spread. */
  #anchor: Point | undefined;
  /** The height whose storey "Auto" shows. It holds still during a drag. */
  #height = 0;
  #dragging = false;
  /** Whether the next frame has to bring the storey, the overlays and the minimap up to date. */
  #stale = true;
  #passable: ReadonlySet<string> = new Set();
  #rebake = new AbortController();
  #seed = 0;

  private constructor(
    private readonly frame: Frame,
    private readonly model: Model,
    private readonly view: BuildingView,
    private baked: Baked,
  ) {
    this.bounds = view.bounds;
    this.root.add(view, this.journey, this.crowd, this.crate);
  }

  static async open(
    stage: Stage,
    source: Model,
    address: URLSearchParams,
    signal: AbortSignal,
  ): Promise<BuildingScene> {
    const frame = new Frame(source);
    const model = frame.model(source);
    agentFromAddress(address);
    const baked = await bake(model, new Set(), signal);
    const view = new BuildingView(stage, await drawable(model), baked, frame.zUp ? '−Y' : '+Z');
    return new BuildingScene(frame, model, view, baked);
  }

  start(address: URLSearchParams): void {
    const { places, storeys } = this.view;
    storeys.fillPicker();
    places.fillLists();
    control('obstacle').checked = false;
    this.#listPassable();
    this.crowd.resize(number('crowd'));
    const [from, to] = this.#firstEnds();
    if (from) this.#anchor = this.baked.world.snap(from, this.#walking()) ?? undefined;
    const given = (side: Side) => {
      const [field, point] = [address.get(side) ?? '', parsePoint(address.get(side))];
      return places.byKey.has(field) ? field : point && this.frame.toViewer(point);
    };
    this.setEnds(given('from') ? { from: given('from'), to: given('to') } : { from, to });
    if (!this.#ends.from) reportNoFloor(this.bounds.getSize(new Vector3()));
  }

  address(): Record<string, string | undefined> {
    const field = (end: End | undefined) => (Array.isArray(end) ? formatPoint(this.frame.toModel(end)) : end);
    return { from: field(this.#ends.from), to: field(this.#ends.to), ...agentToAddress() };
  }

  setEnds(ends: { from?: End; to?: End }): void {
    this.#ends = ends;
    for (const side of sides) this.view.places.select(side, ends[side]);
    this.#reroute();
  }

  async changed(name: string): Promise<void> {
    if (name === 'agent') applyPreset();
    if (name === 'agent' || name === 'height' || name === 'cell') await this.#bakeAgain(this.#passable);
    else if (name === 'from' || name === 'to') this.setEnds({ ...this.#ends, [name]: text(name) });
    else if (name === 'radius' || name === 'smooth') this.#reroute(true);
    else if (name === 'random') this.#randomEnds();
    else if (name === 'style') this.journey.restyle();
    else if (name === 'crowd') this.crowd.resize(number('crowd'));
    else if (name === 'obstacle') this.#putCrate(checked('obstacle') ? this.#middleOfRoute() : undefined);
    this.#stale = true;
  }

  click(ray: Raycaster): void {
    const hit = this.view.mesh.pick(ray);
    if (!hit) return;
    const { point, object, wall } = hit;
    const named = object ? ` (${object})` : '';
    if (wall)
      return say(
        `That is a wall or the side of something${named}. Click the floor.`,
        'bad',
        this.#offerPassage(object),
      );
    if (!this.baked.world.snap(point, { ...this.#walking(), radius: 0, snap: 0.3 })) {
      return say(
        `This agent cannot stand there${named}. Click the floor.`,
        'bad',
        this.#offerPassage(object),
      );
    }
    const { from, to } = this.#ends;
    this.setEnds(from && !to ? { from, to: point.toArray() } : { from: point.toArray() });
  }

  grab(ray: Raycaster): Drag | undefined {
    const pin = this.journey.pinAt(ray);
    const foot = this.crate.position;
    const onCrate = this.crate.visible && ray.intersectObject(this.crate, false).length > 0;
    if (!pin && !onCrate) return undefined;
    const slip = pin?.slip ?? foot.clone().sub(ray.ray.closestPointToPoint(foot, new Vector3()));
    const level = { ...this.#walking(), radius: 0, snap: 0.3 };
    this.#dragging = true;
    return {
      move: (moved) => {
        moved.ray.origin.add(slip);
        const point = this.view.mesh.pick(
          moved,
          (hit) => !hit.wall && (!pin || this.baked.world.snap(hit.point, level) !== null),
        )?.point;
        if (point && pin) this.setEnds({ ...this.#ends, [pin.side]: point.toArray() });
        else if (point) this.#putCrate(point);
      },
      end: () => {
        this.#dragging = false;
        this.#stale = true;
      },
    };
  }

  update(seconds: number): boolean {
    const planned =
      this.#anchor !== undefined && this.crowd.plan(this.baked.world, this.#anchor, this.#walking());
    const moved = this.journey.update(seconds) || planned || (seconds > 0 && this.crowd.members.length > 0);
    if (!moved && !this.#stale) return false;
    this.#refresh(seconds);
    return true;
  }

  dispose(): void {
    this.#rebake.abort();
    this.baked.world.dispose();
  }

  #walking(): RouteOptions {
    return { ...this.baked.profile.agent, radius: number('radius'), smooth: checked('smooth') };
  }

  /** Brings all that follows the walker up to date. */
  #refresh(seconds: number): void {
    this.#stale = false;
    const { view, hero } = this;
    if (hero.visible && !this.#dragging)
      this.#height = hero.position.y - (this.baked.profile.body === 'drone' ? 0.5 : 0);
    view.showStorey(this.#height);
    if (!this.#dragging) view.showOverlays(this.#walking());
    this.journey.setCeiling(view.mesh.cut.constant);
    view.minimap.draw(this.journey);
    this.crowd.walk(seconds, view.mesh.cut.constant);
  }

  #reroute(carryOn = this.#dragging): void {
    const { world, profile } = this.baked;
    const { from, to } = this.#ends;
    const fly = profile.body === 'drone';
    const options = this.#walking();
    const standing = (end: End) => world.snap(end, options) ?? this.view.places.pointOf(end);
    const start = (end: End) =>
      fly ? standing(end).map((value, axis) => value + (axis === 1 ? hover : 0)) : end;
    this.route = undefined;
    if (from && to) {
      const ends = [start(from), start(to)] as const;
      const [route, time] = timed(() => world.route(...ends, { ...options, fly, directions: true }));
      this.route = route;
      report(route, time, (object) => this.#offerPassage(object));
    } else {
      reportNoEnds(from !== undefined);
    }
    const found = this.route?.status === 'found' ? this.route : undefined;
    // With nobody walking, the storey to show is that of the obstacle, or else of the start.
    const focus = this.route?.why?.at ?? (from && this.view.places.pointOf(from));
    if (focus && !found && !this.#dragging) this.#height = focus[1];
    const marker = (end: End | undefined, index: number) =>
      end ? ((fly ? undefined : found?.points.at(index)) ?? standing(end)) : undefined;
    this.journey.setBody(profile.body, scaleOf(profile));
    this.journey.show({ from: marker(from, 0), to: marker(to, -1) }, found, this.route?.why?.at, carryOn);
    this.#stale = true;
  }

  /** The first and last places, if a route joins them, and otherwise any long route. */
  #firstEnds(): (End | undefined)[] {
    const { world, surface } = this.baked;
    const keys = [...this.view.places.byKey.keys()];
    const [first, last] = [keys[0], keys.at(-1)];
    const joined =
      first &&
      last &&
      first !== last &&
      world.route(first, last, { ...this.#walking(), why: false }).status === 'found';
    return joined ? [first, last] : (longRoute(world, surface, this.#walking()) ?? []);
  }

  #randomEnds(): void {
    const pick = (near: End | null | undefined) =>
      near ? this.baked.world.randomPoint(near, this.#seed++, this.#walking()) : null;
    const from = pick(this.#anchor) ?? pick(this.#ends.from);
    const to = pick(from);
    if (from && to) this.setEnds({ from, to });
    else say('This agent has nowhere to stand. Make it smaller.', 'bad');
  }

  /** A point on the storey that is shown, where the obstacle will be noticed. */
  #middleOfRoute(): Vector3 {
    const level = this.view.storeys.floors[this.view.storeys.chosen(this.#height).index]!.elevation;
    const points = this.journey.walker.curve.getPoints(100).filter(({ y }) => Math.abs(y - level) < 0.1);
    return points[points.length >> 1] ?? this.bounds.getCenter(new Vector3()).setY(level);
  }

  #putCrate(at: Vector3 | undefined): void {
    this.crate.put(this.baked.world, at);
    this.crowd.reroute();
    this.#reroute(true);
  }

  #offerPassage(object: string | undefined): Action | undefined {
    if (!object || !this.model.objects?.some(({ name }) => name === object)) return undefined;
    return { label: `Make “${object}” passable`, run: () => this.#setPassable([...this.#passable, object]) };
  }

  #setPassable(names: string[]): void {
    this.#bakeAgain(new Set(names)).catch(sayError);
  }

  #listPassable(): void {
    const buttons = [...this.#passable].map((name) => {
      const onclick = () => this.#setPassable([...this.#passable].filter((other) => other !== name));
      return make('button', { type: 'button', onclick }, `Make “${name}” solid again`);
    });
    element('passable').replaceChildren(...buttons);
  }

  /** The old world answers until the new one is ready, and stays if that fails. */
  async #bakeAgain(passable: ReadonlySet<string>): Promise<void> {
    this.#rebake.abort();
    const { signal } = (this.#rebake = new AbortController());
    const baked = await bake(this.model, passable, signal).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    if (!baked || signal.aborted) return baked?.world.dispose();
    this.view.rebaked(baked, passable === this.#passable ? undefined : passable);
    this.baked.world.dispose();
    this.baked = baked;
    this.#passable = passable;
    this.#listPassable();
    this.#putCrate(this.crate.visible ? this.crate.position : undefined);
  }
}
