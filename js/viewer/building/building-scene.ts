// A baked model to click routes in.
import { Group, type Raycaster, Vector3 } from 'three';
import type { Model, Point, Route, RouteOptions, Why } from 'voxway/three';
import { formatPoint, parsePoint } from '../address.js';
import { Journey, type Side, sides } from '../journey.js';
import {
  type Action,
  checked,
  control,
  element,
  form,
  keepingFocus,
  make,
  number,
  say,
  sayError,
  set,
  setPaused,
  text,
  timed,
} from '../page.js';
import type { Drag, ViewerScene } from '../scene.js';
import type { Stage } from '../stage.js';
import { agentFromAddress, agentToAddress, applyPreset, motionOf, scaleOf, showProfile } from './agents.js';
import { AuditView } from './audit-view.js';
import { Background } from './background.js';
import { bake, type Baked, drawable } from './baked.js';
import { BuildingView } from './building-view.js';
import { Crate } from './crate.js';
import { Crowd } from './crowd.js';
import { drive } from './driver.js';
import { finishOf } from './finishes.js';
import { longRoute } from './first-ends.js';
import { Frame } from './frame.js';
import { without } from './objects.js';
import type { End } from './places.js';
import { report, reportNoEnds, reportNoFloor } from './report.js';
import { saveBake, saveGlb, saveJson, savePicture } from './save.js';

/** Metres above a marker at which a drone starts and ends. */
const hover = 1.2;

export class BuildingScene implements ViewerScene {
  readonly kind = 'building';
  readonly root = new Group();
  readonly journey = new Journey();
  readonly crowd = new Crowd();
  readonly crate = new Crate();
  readonly audit = new AuditView(
    (at) => this.#visit(at),
    () => (this.#stale = true),
  );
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
  readonly #reasons = new Background();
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
    const view = new BuildingView(stage, await drawable(model, baked), baked, frame.zUp ? '−Y' : '+Z');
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
    this.#fillCrowd();
    this.#showAudit();
  }

  address(): Record<string, string | undefined> {
    const field = (end: End | undefined) => (Array.isArray(end) ? formatPoint(this.frame.toModel(end)) : end);
    return {
      from: field(this.#ends.from),
      to: field(this.#ends.to),
      ...agentToAddress(),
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
    const named = object ? ` (${object})` : '';
    if (wall) return say(`That is a wall or the side of something${named}. Click the floor.`, 'bad', offer);
    if (this.#isFurniture(point, object))
      return say(`That is the top of something${named}. Click the floor.`, 'bad', offer);
    if (!this.baked.world.snap(point, { ...this.#walking(), radius: 0, snap: 0.3 }))
      return say(`This agent cannot stand there${named}. Click the floor.`, 'bad', offer);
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
    this.#reasons.dispose();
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

  #reroute(carryOn = this.#dragging): void {
    const { world, profile } = this.baked;
    const { from, to } = this.#ends;
    const fly = profile.body === 'drone';
    const options = this.#walking();
    const standing = (end: End) => world.snap(end, options) ?? this.view.places.pointOf(end);
    const start = (end: End) =>
      fly ? standing(end).map((value, axis) => value + (axis === 1 ? hover : 0)) : end;
    this.route = undefined;
    this.#reasons.cancel();
    if (from && to) {
      const ends = [start(from), start(to)] as const;
      const asked = { ...options, ...motionOf(profile), directions: true };
      const [route, time] = timed(() => world.route(...ends, { ...asked, why: false }));
      this.route = route;
      report(route, time, undefined);
      if (route.status === 'unreachable') {
        this.#reasons.ask(world, { why: [...ends, asked] }, ({ why, error }) =>
          why ? this.#explain(route, time, why) : say(`No route. ${error ?? ''}`, 'bad'),
        );
      }
    } else {
      reportNoEnds(from !== undefined);
    }
    const found = this.route?.status === 'found' ? this.route : undefined;
    // With nobody walking, the storey to show is that of the start, until the obstacle is known.
    const focus = from && this.view.places.pointOf(from);
    if (focus && !found && !this.#dragging) this.#height = focus[1];
    const marker = (end: End | undefined, index: number) =>
      end ? ((fly ? undefined : found?.points.at(index)) ?? standing(end)) : undefined;
    this.journey.setBody(profile.body, scaleOf(profile));
    this.journey.show({ from: marker(from, 0), to: marker(to, -1) }, found, undefined, carryOn);
    this.#stale = true;
  }

  #explain(route: Route, time: string, why: Why): void {
    route.why = why;
    // Taking away a step or a slope leaves a hole.
    const canHelp = why.all.length === 1 && why.kind !== 'step_too_high' && why.kind !== 'too_steep';
    report(route, time, canHelp ? this.#offerPassage(why.object) : undefined);
    this.journey.mark(why.at);
    if (!this.#dragging) this.#height = why.at[1];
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

  #visit(at: Point): void {
    set('storey', this.view.storeys.at(at[1]));
    control('follow').checked = false;
    this.journey.mark(at);
    this.stage.flyTo(new Vector3(...at));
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
    else if (name === 'save-vxw') await saveBake(without(this.source, this.passable));
    else if (this.route && name === 'save-json') saveJson(this.route, this.frame);
    else if (this.route?.status === 'found') await saveGlb(this.route, this.frame);
    else say('There is no route to save.', 'bad');
  }

  /** Two places far apart in the list, if a route joins them, and otherwise any long route. */
  #firstEnds(): (End | undefined)[] {
    const { world, surface } = this.baked;
    const keys = [...this.view.places.byKey.keys()];
    for (let i = 0; i < Math.min(Math.floor(keys.length / 2), 12); i++) {
      const [first, last] = [keys[i]!, keys.at(-1 - i)!];
      if (world.route(first, last, { ...this.#walking(), why: false }).status === 'found')
        return [first, last];
    }
    return longRoute(world, surface, { ...this.#walking(), why: false }) ?? [];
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
    return { label: `Make “${object}” passable`, run: () => this.#setPassable([...this.passable, object]) };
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
