// Which part of the plan is in view. It pans and zooms by touch, mouse and keys.
import { select } from 'd3-selection';
import 'd3-transition';
import { type D3ZoomEvent, zoom, zoomIdentity, type ZoomTransform } from 'd3-zoom';
import { type Box, boxAround, type Dot } from './site.js';

/** Pixels to a centimetre. */
const closest = 1.5;
const closestFit = 0.4;
const pixelsPerKey = 80;
const keys: Record<string, Dot | undefined> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export class Camera {
  transform = zoomIdentity;
  readonly #zoom = zoom<HTMLElement, unknown>().clickDistance(6);
  /** What is kept in view as the map changes size, until the visitor moves it. */
  #subject: Box | undefined;

  constructor(
    private readonly map: HTMLElement,
    private readonly whole: Box,
    moved: () => void,
  ) {
    this.#zoom.on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
      if (sourceEvent) this.#subject = undefined;
      this.transform = transform;
      moved();
    });
    // The middle of the view stays over the site.
    this.#zoom.constrain((transform, [, [width, height]]) => {
      const [x, y] = transform.invert([width / 2, height / 2]);
      const over = (value: number, low: number, high: number) => value - Math.min(Math.max(value, low), high);
      return transform.translate(over(x, whole[0], whole[2]), over(y, whole[1], whole[3]));
    });
    select(map).call(this.#zoom);
    map.addEventListener('keydown', (event) => this.#press(event));
    new ResizeObserver(() => {
      this.#zoom.scaleExtent([this.#framing(this.whole).k / 2, closest]);
      if (this.#subject) this.show(this.#subject, false);
      else moved();
    }).observe(map);
  }

  get centre(): Dot {
    return this.transform.invert([this.map.clientWidth / 2, this.map.clientHeight / 2]);
  }

  show(subject: Box | readonly Dot[], glides = true): void {
    this.#subject = typeof subject[0] === 'number' ? (subject as Box) : boxAround(subject as Dot[]);
    const framing = this.#framing(this.#subject);
    const map = select(this.map);
    if (glides && !matchMedia('(prefers-reduced-motion: reduce)').matches)
      this.#zoom.transform(map.transition().duration(450), framing);
    else this.#zoom.transform(map.interrupt(), framing);
  }

  zoomBy(factor: number): void {
    this.#subject = undefined;
    this.#zoom.scaleBy(select(this.map), factor);
  }

  #framing([left, top, right, bottom]: Box): ZoomTransform {
    const { clientWidth: width, clientHeight: height } = this.map;
    // Pins and their labels stand out from the subject, and the floors' buttons lie over the top.
    const [across, down] = [Math.min(0.16 * width, 160), Math.min(0.4 * height, 170)];
    const scale = Math.min(closestFit, (width - across) / (right - left), (height - down) / (bottom - top));
    return zoomIdentity
      .translate(width / 2, height / 2 + down / 6)
      .scale(scale > 0 ? scale : closestFit)
      .translate(-(left + right) / 2, -(top + bottom) / 2);
  }

  #press(event: KeyboardEvent): void {
    const way = keys[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(way || '+=-'.includes(event.key))) return;
    event.preventDefault();
    if (!way) return this.zoomBy(event.key === '-' ? 1 / 1.5 : 1.5);
    this.#subject = undefined;
    const step = pixelsPerKey / this.transform.k;
    this.#zoom.translateBy(select(this.map), way[0] * step, way[1] * step);
  }
}
