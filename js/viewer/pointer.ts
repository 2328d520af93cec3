// Tells a click from an orbit from the drag of something in the scene, for mouse, pen and touch alike.
import { Raycaster, Vector2 } from 'three';
import type { Drag } from './scene.js';
import type { Stage } from './stage.js';

/** Pixels that a pointer may slip and still click. */
const slip = { mouse: 4, touch: 10 };

/** Milliseconds within which a click on the same spot is the second of a double click, and does nothing. */
const doubleClick = 500;

interface Handlers {
  click(ray: Raycaster): void;
  grab(ray: Raycaster): Drag | undefined;
  /** After each click and each step of a drag. */
  done(): void;
}

export function watchPointer({ canvas, camera, orbit }: Stage, handlers: Handlers): void {
  let press: { event: PointerEvent; moved: boolean; drag: Drag | undefined } | undefined;

  let lastClick: PointerEvent | undefined;
  const repeats = ({ timeStamp, clientX, clientY }: PointerEvent) =>
    lastClick &&
    timeStamp - lastClick.timeStamp < doubleClick &&
    Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY) < slip.touch;
  const rayOf = ({ clientX, clientY }: PointerEvent) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const ray = new Raycaster();
    ray.setFromCamera(
      new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
      camera,
    );
    return ray;
  };
  const release = () => {
    press?.drag?.end?.();
    press = undefined;
    orbit.enabled = true;
    handlers.done();
  };
  const down = (event: PointerEvent) => {
    // A second finger makes a pinch.
    if (!event.isPrimary || event.button !== 0) return release();
    press = { event, moved: false, drag: handlers.grab(rayOf(event)) };
    if (!press.drag) return;
    orbit.enabled = false;
    canvas.setPointerCapture(event.pointerId);
  };

  // In the capture phase, so that a drag has switched the orbit off before that sees the press.
  canvas.addEventListener('pointerdown', down, { capture: true });
  canvas.addEventListener('pointermove', (event) => {
    if (event.pointerId !== press?.event.pointerId) return;
    const distance = Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY);
    press.moved ||= distance > (event.pointerType === 'mouse' ? slip.mouse : slip.touch);
    if (!press.moved || !press.drag) return;
    press.drag.move(rayOf(event));
    handlers.done();
  });
  canvas.addEventListener('pointerup', (event) => {
    const clicked = event.pointerId === press?.event.pointerId && !press.moved;
    if (clicked && !repeats(event)) handlers.click(rayOf(event));
    if (clicked) lastClick = event;
    release();
  });
  canvas.addEventListener('pointercancel', release);
}
