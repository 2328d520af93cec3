// A baked model to click routes in.
import { Box3, Group, type Raycaster, Vector3 } from 'three';
import type { Finding, Model, Point, Route, RouteOptions, Why } from 'voxway/three';
import { boxFromAddress, boxToAddress, formatPoint, parsePoint } from '../address.js';
import { Journey, type Side, sides } from '../journey.js';
import {
  type Action,
  checked,
  control,
  element,
  form,
  keepingFocus,
  make,
  note,
  number,
  say,
  sayError,
  set,
  setPaused,
  text,
} from '../page.js';
import type { Drag, ViewerScene } from '../scene.js';
import type { Stage } from '../stage.js';
import { timed } from '../timed.js';
import { agentFromAddress, agentToAddress, applyPreset, motionOf, scaleOf, showProfile } from './agents.js';
import { AuditView } from './audit-view.js';
import { Background } from './background.js';
import { bake, type Baked, drawable } from './baked.js';
import { BuildingView } from './building-view.js';
import { Crate } from './crate.js';
import { Crowd } from './crowd.js';
import { drive } from './driver.js';
import { finishOf } from './finishes.js';
import { longRoute, namedRoute } from './first-ends.js';
import { Frame } from './frame.js';
import { shortName, withObject, without } from './objects.js';
import type { End } from './places.js';
import { report, reportNoFloor, reportNoRouteYet } from './report.js';
import { saveBake, saveGlb, saveJson, savePicture } from './save.js';

/** Metres above a marker at which a drone starts and ends. */
const hover = 1.2;
/** Metres of the model that are shown round a route or a finding. */
const context = 4;
/** Metres across a scene in which a figure is a speck. */
const campus = 200;

const extentOf = (box: Box3) => box.getSize(new Vector3()).length();

export class BuildingScene implements ViewerScene {
  readonly kind = 'building';
  readonly root = new Group();
  readonly journey = new Journey();
  readonly crowd = new Crowd();
  readonly crate = new Crate();
  readonly audit = new AuditView(
    (finding, rooms) => this.#visit(finding, rooms),
    () => (this.#stale = true),
  );
  readonly hero = this.journey.hero;
  readonly bounds;
  route: Route | undefined;
  /** Why its lengths cannot be trusted, if they cannot. */
  doubt = '';
  #ends: { from?: End; to?: End } = {};
  /** A point on the main floor, from which random ends and the crowd spread. */
  #anchor: Point | undefined;
  /** The height whose storey "Auto" shows. It holds still during a drag. */
  #height = 0;
  #dragging = false;
  /** Whether the next frame has to bring the storey, the overlays and the minimap up to date. */
  #stale = true;
  readonly #background = new Background();
  #rebake = new AbortController();
  #seed = 0;

  private constructor(
    private readonly stage: Stage,
    private readonly source: Model,
    private readonly frame: Frame,
    private readonly model: Model,
    private readonly view: BuildingView,
    private baked: Baked,
    private passable: ReadonlySet<string>,
  ) {
    this.bounds = view.bounds;
    this.journey.isFarOff = extentOf(view.bounds) > campus;
    this.root.add(view, this.journey, this.crowd, this.crate, this.audit);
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
    const asked = address.get('open')?.split('\n') ?? [];
    const passable = new Set(asked.filter((name) => model.objects?.some((object) => object.name === name)));
    const baked = await bake(model, passable, signal);
    const view = new BuildingView(
      stage,
      await drawable(model, baked),
      baked,
      frame.zUp ? '−Y' : '+Z',
      source.site?.geo !== undefined,
    );
    if (passable.size > 0) view.rebaked(baked, passable);
    return new BuildingScene(stage, source, frame, model, view, baked, passable);
  }

  start(address: URLSearchParams): void {
    const { places, storeys } = this.view;
    storeys.fillPicker();
    places.fillLists();
    const crate = parsePoint(address.get('crate'));
    control('obstacle').checked = crate !== undefined;
    control('drive').checked = false;
    boxFromAddress('smooth', address);
    this.#listPassable();
    const [from, to] = this.#firstEnds();
    if (from) this.#anchor = this.baked.world.snap(from, this.#walking()) ?? undefined;
    if (crate) this.crate.put(this.baked.world, new Vector3(...this.frame.toViewer(crate)));
    const given = (side: Side) => {
      const [field, point] = [address.get(side) ?? '', parsePoint(address.get(side))];
      return places.byKey.has(field) ? field : point && this.frame.toViewer(point);
    };
    this.setEnds(given('from') ? { from: given('from'), to: given('to') } : { from, to });
    if (!this.#ends.from) reportNoFloor(this.bounds.getSize(new Vector3()));
    this.#frameSmallRoute();
    this.#fillCrowd();
    this.#showAudit();
  }

  address(): Record<string, string | undefined> {
    const field = (end: End | undefined) => (Array.isArray(end) ? formatPoint(this.frame.toModel(end)) : end);
    return {
      from: field(this.#ends.from),
      to: field(this.#ends.to),
      ...agentToAddress(),
      ...boxToAddress('smooth'),
      open: [...this.passable].join('\n') || undefined,
      crate: this.crate.visible ? field(this.crate.position.toArray()) : undefined,
    };
  }

  apart(): number | undefined {
    const { from, to } = this.journey.pins;
    return from.visible && to.visible ? from.position.distanceTo(to.position) : undefined;
  }

  setEnds(ends: { from?: End; to?: End }): void {
    this.#ends = ends;
    for (const side of sides) this.view.places.select(side, ends[side]);
    this.#reroute();
  }

  async changed(name: string): Promise<void> {
    if (name === 'storey' || name === 'audit') this.view.storeys.ceiling = Infinity;
    if (name === 'agent') applyPreset();
    if (name === 'agent' || name === 'height' || name === 'cell') await this.#bakeAgain(this.passable);
    else if (name === 'from' || name === 'to') this.setEnds({ ...this.#ends, [name]: text(name) });
    else if (name === 'radius' || name === 'smooth') this.#reroute(true);
    else if (name === 'random') this.#randomEnds();
    else if (name === 'style') this.journey.restyle();
    else if (name === 'crowd') this.#fillCrowd();
    else if (name === 'evacuate') this.#evacuate();
    else if (name === 'audit') this.#showAudit();
    else if (name === 'drive') this.#takeKeys();
    else if (name.startsWith('save-')) await this.#save(name);
    else if (name === 'obstacle') this.#putCrate(checked('obstacle') ? this.#middleOfRoute() : undefined);
    this.#stale = true;
  }

  click(ray: Raycaster): void {
    const hit = this.view.mesh.pick(ray);
    if (!hit) return;
    const { point, object, wall } = hit;
    const offer = this.#offerPassage(object);
    const named = object ? ` (${shortName(object)})` : '';
    if (wall) return note(`That is a wall or the side of something${named}.`, offer);
    if (this.#isFurniture(point, object)) return note(`That is the top of something${named}.`, offer);
    if (!this.baked.world.snap(point, { ...this.#walking(), radius: 0, snap: 0.3 }))
      return note(`This agent cannot stand there${named}.`, offer);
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
          (hit) =>
            !hit.wall &&
            !this.#isFurniture(hit.point, hit.object) &&
            (!pin || this.baked.world.snap(hit.point, level) !== null),
        )?.point;
        if (point && pin) this.setEnds({ ...this.#ends, [pin.side]: point.toArray() });
        else if (point) this.#putCrate(point);
      },
      end: () => {
        this.#dragging = false;
        this.#stale = true;
        if (!pin) this.#showAudit();
      },
    };
  }

  update(seconds: number): boolean {
    const { journey, crowd } = this;
    if (checked('drive')) drive(journey, this.baked.world, this.#walking(), this.stage.camera, seconds);
    journey.keepsPlaying = crowd.moving;
    const moved = journey.update(seconds) || (seconds > 0 && crowd.moving);
    if (!moved && !this.#stale) return false;
    this.#refresh(seconds);
    return true;
  }

  dispose(): void {
    this.#rebake.abort();
    this.#background.dispose();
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
    this.crate.showBelow(view.mesh.cut.constant);
    view.minimap.draw(this.journey);
    this.crowd.walk(seconds, view.mesh.cut.constant);
  }

  /** Flight, a bed and the reason for no route may take seconds, so a Worker finds those. */
  #reroute(carryOn = this.#dragging): void {
    const { world, profile } = this.baked;
    const { from, to } = this.#ends;
    const motion = motionOf(profile);
    const asked = { ...this.#walking(), ...motion, directions: true };
    this.route = undefined;
    this.#background.cancel();
    if (!from || !to) {
      reportNoRouteYet(from ? 'Now click the floor for the goal.' : 'Click the floor for a start.');
      return this.#showRoute(carryOn);
    }
    const start = (end: End) =>
      motion.fly && typeof end !== 'string'
        ? this.#standing(end).map((value, axis) => value + (axis === 1 ? hover : 0))
        : end;
    const ends = [start(from), start(to)] as const;
    const show = (route: Route, time: string) => {
      this.route = route;
      report(route, time, this.doubt);
      this.#showRoute(carryOn);
      if (route.why) this.#explain(route, time, route.why);
    };
    const ask = (hear: (route: Route, time: string) => void) =>
      this.#background.ask(world, { route: [...ends, asked] }, ({ route, time, error }) =>
        route ? hear(route, time!) : say(`No route. ${error ?? ''}`, 'bad'),
      );
    if (motion.fly || motion.body) {
      reportNoRouteYet('Looking for a route…');
      this.#showRoute(carryOn);
      return ask(show);
    }
    const [route, time] = timed(() => world.route(...ends, { ...asked, why: false }));
    show(route, time);
    if (route.status === 'unreachable') ask(({ why }) => why && this.#explain(route, time, why));
  }

  #standing(end: End): Point {
    return this.baked.world.snap(end, this.#walking()) ?? this.view.places.pointOf(end);
  }

  #showRoute(carryOn: boolean): void {
    const { profile } = this.baked;
    const { from, to } = this.#ends;
    const found = this.route?.status === 'found' ? this.route : undefined;
    // With nobody walking, the storey to show is that of the start, until the obstacle is known.
    const focus = from && this.view.places.pointOf(from);
    if (focus && !found && !this.#dragging) this.#height = focus[1];
    const marker = (end: End | undefined, index: number) =>
      end ? ((found?.fly ? undefined : found?.points.at(index)) ?? this.#standing(end)) : undefined;
    this.journey.setBody(profile.body, scaleOf(profile));
    this.journey.show({ from: marker(from, 0), to: marker(to, -1) }, found, undefined, carryOn);
    this.#stale = true;
  }

  /** On a campus, a route through one building is a speck. */
  #frameSmallRoute(): void {
    const { from, to } = this.journey.pins;
    if (!from.visible || !to.visible) return;
    const box = new Box3().setFromArray(this.route?.points.flat() ?? []);
    box
      .expandByPoint(from.position)
      .expandByPoint(to.position)
      .expandByScalar(2 * context);
    if (extentOf(box) < extentOf(this.bounds) / 2) this.stage.lookAt(box);
  }

  #explain(route: Route, time: string, why: Why): void {
    route.why = why;
    // Taking away a step or a slope leaves a hole.
    const canHelp = why.all.length === 1 && why.kind !== 'step_too_high' && why.kind !== 'too_steep';
    report(route, time, this.doubt, canHelp ? this.#offerPassage(why.object) : undefined);
    this.journey.mark(why.at);
    if (!this.#dragging) {
      this.#height = why.at[1];
      this.stage.reveal(new Vector3(...why.at));
    }
    this.#stale = true;
  }

  /** Whether a point is raised over its storey on something that nobody walks up to. */
  #isFurniture(point: Vector3, object: string): boolean {
    const { storeys } = this.view;
    const rise = point.y - storeys.floors[storeys.at(point.y - 0.6)]!.elevation;
    if (rise < 0.3 || rise > 2.5 || finishOf(object).floor || !this.#anchor) return false;
    const { points, status } = this.baked.world.route(this.#anchor, point, {
      ...this.#walking(),
      snap: 0.3,
      why: false,
    });
    return status !== 'found' || Math.abs(points.at(-1)![1] - point.y) > 0.3;
  }

  #fillCrowd(): void {
    try {
      this.crowd.fill(this.baked.world, this.#anchor, number('crowd'));
    } catch (error) {
      sayError(error, 'There is no crowd: ');
    }
  }

  #evacuate(): void {
    if (number('crowd') === 0) set('crowd', 100);
    if (!this.crowd.moving) this.#fillCrowd();
    const { doors = [], exits = [] } = this.model.site ?? {};
    const hasExit = exits.length > 0 || doors.some(({ exit }) => exit);
    const goal = hasExit ? 'exit' : (this.#ends.from ?? this.#anchor);
    if (!goal || !this.crowd.moving) return;
    this.crowd.evacuate([goal]);
    say(
      hasExit
        ? 'Everyone makes for the nearest exit.'
        : 'The model has no exit, so everyone makes for the start.',
    );
    setPaused(false);
  }

  #showAudit(): void {
    this.audit.show(checked('audit') ? this.baked.world : undefined, this.view.mesh.cut);
  }

  /** Shows a finding with those of its rooms that are near it. */
  #visit({ at }: Finding, rooms: Box3[]): void {
    const { storeys } = this.view;
    const storey = storeys.at(at[1]);
    set('storey', storey);
    // Under a pitched roof, the usual cut would show only the roof.
    storeys.ceiling = Math.max(at[1], storeys.floors[storey]!.elevation) + 1.013;
    control('follow').checked = false;
    this.journey.mark(at);
    const point = new Vector3(...at);
    const box = new Box3(point.clone(), point.clone());
    for (const room of rooms) {
      if (storeys.at(room.min.y) === storey && room.distanceToPoint(point) < context) box.union(room);
    }
    this.stage.lookAt(box.expandByVector(new Vector3(context, 1, context)));
    this.#stale = true;
  }

  #takeKeys(): void {
    this.journey.driven = undefined;
    if (!checked('drive')) return this.#reroute();
    if (!this.hero.visible && this.#anchor) this.hero.position.fromArray(this.#anchor);
    say('W, A, S and D move the agent.');
    setPaused(false);
  }

  async #save(name: string): Promise<void> {
    if (name === 'save-png') savePicture(this.stage);
    else if (name === 'save-vxw') await saveBake(this.#modelAsShown());
    else if (this.route && name === 'save-json') saveJson(this.route, this.frame);
    else if (this.route?.status === 'found') await saveGlb(this.route, this.frame);
    else say('There is no route to save.', 'bad');
  }

  /** The obstacle is one of its objects, since a live one is no part of the model that a file opens as. */
  #modelAsShown(): Model {
    const { crate, frame } = this;
    const model = without(this.source, this.passable);
    const corners = crate.corners().flatMap((corner) => frame.toModel(corner));
    return crate.visible ? withObject(model, crate.name, corners) : model;
  }

  /** Two places, if a route joins any, and otherwise any long route. */
  #firstEnds(): (End | undefined)[] {
    const { world, surface } = this.baked;
    const options = { ...this.#walking(), why: false };
    return namedRoute(world, this.view.places.named, options) ?? longRoute(world, surface, options) ?? [];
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
    const middle = this.bounds.getCenter(new Vector3()).setY(level);
    const free = () => this.baked.world.snap(middle, { ...this.#walking(), radius: 0.65, snap: 5 });
    return points[points.length >> 1] ?? middle.fromArray(free() ?? middle.toArray());
  }

  #putCrate(at: Vector3 | undefined): void {
    this.crate.put(this.baked.world, at);
    this.#reroute(true);
    if (!this.#dragging) this.#showAudit();
  }

  #offerPassage(object: string | undefined): Action | undefined {
    if (!object || finishOf(object).floor || !this.model.objects?.some(({ name }) => name === object))
      return undefined;
    return {
      label: `Make “${shortName(object)}” passable`,
      run: () => this.#setPassable([...this.passable, object]),
    };
  }

  #setPassable(names: string[]): void {
    this.#bakeAgain(new Set(names)).then(() => form.dispatchEvent(new Event('settled')), sayError);
  }

  #listPassable(): void {
    const buttons = [...this.passable].map((name) => {
      const onclick = () => this.#setPassable([...this.passable].filter((other) => other !== name));
      return make('button', { type: 'button', onclick }, `Make “${name}” solid again`);
    });
    keepingFocus(element('passable'), () => element('passable').replaceChildren(...buttons));
  }

  /** The old world answers until the new one is ready, and stays if that fails. */
  async #bakeAgain(passable: ReadonlySet<string>): Promise<void> {
    this.#rebake.abort();
    const { signal } = (this.#rebake = new AbortController());
    const baked = await bake(this.model, passable, signal).catch((error: unknown) => {
      if (signal.aborted) return;
      showProfile(this.baked.profile);
      sayError(error, 'Nothing was changed, as the bake failed: ');
    });
    if (!baked || signal.aborted) return baked?.world.dispose();
    this.view.rebaked(baked, passable === this.passable ? undefined : passable);
    this.baked.world.dispose();
    this.baked = baked;
    this.passable = passable;
    this.#listPassable();
    this.#putCrate(this.crate.visible ? this.crate.position : undefined);
    this.#fillCrowd();
  }
}
