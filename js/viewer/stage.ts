// The renderer, camera and lights. It draws only when something has changed.
import {
  type Box3,
  DirectionalLight,
  HemisphereLight,
  MathUtils,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  Sphere,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { touch } from '../dom/dom.js';
import { Labels } from './labels.js';
import { element, make } from './page.js';

const viewDirection = new Vector3(-0.26, 0.8, 0.7).normalize();
const sunDirection = new Vector3(0.55, 1, 0.5).normalize();
/** Metres from the camera to whoever it follows. */
const followDistance = 9;
/** Pixels. */
const fingertip = 22;

export class Stage {
  readonly canvas = element<HTMLCanvasElement>('canvas');
  readonly renderer = new WebGLRenderer({ canvas: this.canvas, antialias: true, alpha: true });
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(32);
  readonly orbit = new OrbitControls(this.camera, this.canvas);
  readonly #labels = new Labels(element('labels'));
  readonly #sun = new DirectionalLight(0xfff4e2, 1.7);
  #bounds: Box3 | undefined;
  #stale = true;
  #closingIn = false;

  constructor() {
    const { renderer, orbit } = this;
    renderer.toneMapping = NeutralToneMapping;
    renderer.localClippingEnabled = true;
    Object.assign(renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(2048);
    Object.assign(this.#sun.shadow, { radius: 2, intensity: 0.75 });
    this.scene.add(new HemisphereLight(0xf2f6ff, 0xe2e6ee, 2.05), this.#sun, this.#sun.target);
    orbit.maxPolarAngle = 0.495 * Math.PI;
    orbit.listenToKeyEvents(this.canvas);
    orbit.addEventListener('change', () => this.redraw());
    this.#resize();
    new ResizeObserver(() => this.#resize()).observe(element('view'));
  }

  redraw(): void {
    this.#stale = true;
  }

  /** Shadows are kept from frame to frame, so whatever changes the solid scene calls this. */
  relight(): void {
    this.renderer.shadowMap.needsUpdate = true;
    this.redraw();
  }

  reset(): void {
    if (this.#bounds) this.frame(this.#bounds);
  }

  /** Fills the view with a part of the scene. */
  lookAt(part: Box3): void {
    this.#fit(part, 4 * part.getBoundingSphere(new Sphere()).radius);
    this.orbit.update();
    this.redraw();
  }

  /** Brings a point to the middle of the view, if it is outside it or under a card. */
  reveal(point: Vector3): void {
    const { camera, orbit } = this;
    camera.updateMatrixWorld();
    const { x, y, z } = point.clone().project(camera);
    const view = this.canvas.getBoundingClientRect();
    const [across, down] = [view.x + ((x + 1) / 2) * view.width, view.y + ((1 - y) / 2) * view.height];
    const spot = new DOMRect(across - fingertip, down - fingertip, 2 * fingertip, 2 * fingertip);
    const cards = [...element('view').querySelectorAll('.card:not([hidden])')];
    const isCovered = cards.some((card) => touch(card.getBoundingClientRect(), spot));
    if (Math.max(Math.abs(x), Math.abs(y)) < 0.9 && z < 1 && !isCovered) return;
    camera.position.add(point.clone().sub(orbit.target));
    orbit.target.copy(point);
    orbit.update();
  }

  /** The view as it is, with its background and its labels. */
  picture(): HTMLCanvasElement {
    const { width, height, clientWidth } = this.canvas;
    const pen = make('canvas', { width, height }).getContext('2d')!;
    Object.assign(pen, { fillStyle: getComputedStyle(element('view')).backgroundColor });
    pen.fillRect(0, 0, width, height);
    // The canvas holds its picture only until the browser has shown it.
    this.redraw();
    this.draw();
    pen.drawImage(this.canvas, 0, 0);
    pen.scale(width / clientWidth, width / clientWidth);
    this.#labels.paint(pen);
    return pen.canvas;
  }

  /** Points the camera and the sun at a scene. */
  frame(bounds: Box3): void {
    this.#bounds = bounds;
    const { center, radius } = bounds.getBoundingSphere(new Sphere());
    const { camera, orbit } = this;
    const distance = this.#fit(bounds, 4 * radius);
    orbit.maxDistance = 3 * distance;
    camera.far = 3 * distance + 4 * radius;
    orbit.update();

    this.#sun.target.position.copy(center);
    this.#sun.position.copy(center).addScaledVector(sunDirection, radius);
    this.#sun.shadow.normalBias = radius / 400;
    const box = { left: -radius, right: radius, top: radius, bottom: -radius, near: 0, far: 2 * radius };
    Object.assign(this.#sun.shadow.camera, box).updateProjectionMatrix();
    this.relight();
  }

  /** The next calls of `follow` also bring the camera near. */
  closeIn(): void {
    this.#closingIn = true;
  }

  /** Eases the camera after a point. The user can still orbit and zoom. */
  follow(point: Vector3, seconds: number): void {
    const { camera, orbit } = this;
    const ease = 1 - Math.exp(-5 * seconds);
    const offset = camera.position.clone().sub(orbit.target);
    this.#closingIn &&= offset.length() > 1.05 * followDistance;
    if (this.#closingIn) offset.setLength(MathUtils.lerp(offset.length(), followDistance, ease));
    orbit.target.lerp(new Vector3(0, 1, 0).add(point), ease);
    camera.position.copy(orbit.target).add(offset);
    orbit.update();
  }

  draw(): void {
    if (!this.#stale) return;
    this.#stale = false;
    // A near plane in step with the zoom keeps depth precise from a room to a campus.
    this.camera.near = Math.max(0.05, this.orbit.getDistance() / 50);
    this.camera.updateProjectionMatrix();
    this.renderer.render(this.scene, this.camera);
    this.#labels.render(this.scene, this.camera);
  }

  /** Centres the picture of a box, and backs away until it fills the view. Returns the distance. */
  #fit(bounds: Box3, distance: number): number {
    const { camera, orbit } = this;
    const slope = Math.tan(MathUtils.degToRad(camera.fov / 2));
    bounds.getCenter(orbit.target);
    for (let pass = 0; pass < 12; pass++) {
      camera.position.copy(orbit.target).addScaledVector(viewDirection, distance);
      camera.lookAt(orbit.target);
      camera.updateProjectionMatrix();
      camera.updateMatrixWorld();
      const picture = bounds
        .clone()
        .applyMatrix4(camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse));
      const [centre, size] = [picture.getCenter(new Vector3()), picture.getSize(new Vector3())];
      const shift = new Vector3(centre.x * camera.aspect, centre.y, 0).multiplyScalar(0.7 * slope * distance);
      orbit.target.add(shift.applyQuaternion(camera.quaternion));
      // The cards take some of the height.
      distance *= Math.sqrt(Math.max(size.x / 1.88, size.y / 1.6));
    }
    return distance;
  }

  #resize(): void {
    const { clientWidth: width, clientHeight: height } = element('view');
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(width, height, false);
    this.#labels.setSize(width, height);
    const before = this.camera.aspect;
    this.camera.aspect = width / Math.max(height, 1);
    // The phone was turned, or the window is another shape altogether.
    if (Math.abs(Math.log(this.camera.aspect / before)) > 0.15) this.reset();
    this.redraw();
  }
}
