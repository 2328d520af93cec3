// What can be downloaded. Routes and bakes are along the model's own axes, but for a GLB, which has Y up.
import { type Model, type Route, RouteTube, World } from 'voxway/three';
import { make } from '../page.js';
import type { Stage } from '../stage.js';
import { chosenProfile } from './agents.js';
import type { Frame } from './frame.js';

function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  make('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function inModel(route: Route, frame: Frame): Route {
  const moved = <T extends { at: Route['points'][number] }>(barrier: T) => ({
    ...barrier,
    at: frame.toModel(barrier.at),
  });
  return {
    ...route,
    points: route.points.map((point) => frame.toModel(point)),
    headings: route.headings?.map((heading) => frame.directionToModel(heading)),
    why: route.why && { ...moved(route.why), all: route.why.all.map(moved) },
  };
}

export function saveJson(route: Route, frame: Frame): void {
  download('route.json', JSON.stringify(inModel(route, frame)));
}

export async function saveGlb(route: Route, frame: Frame): Promise<void> {
  const { GLTFExporter } = await import('three/addons/exporters/GLTFExporter.js');
  const tube = new RouteTube(inModel(route, frame), { up: frame.zUp ? 'z' : 'y' });
  if (frame.zUp) tube.rotateX(-Math.PI / 2);
  download('route.glb', (await new GLTFExporter().parseAsync(tube, { binary: true })) as ArrayBuffer);
  tube.dispose();
}

export function savePicture(stage: Stage): void {
  stage.picture().toBlob((picture) => picture && download('route.png', picture));
}

export async function saveBake(model: Model): Promise<void> {
  const world = await World.bake(model, { ...chosenProfile(), worker: true });
  download('model.vxw', world.toBytes());
  world.dispose();
}
