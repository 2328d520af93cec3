// Chooses the scene, and passes it the pointer, the controls and the clock.
import type { Model } from 'voxway/three';
import { download } from '../dom/dom.js';
import { addressFault, readAddress, toParameters, writeAddress } from './address.js';
import { BuildingScene } from './building/building-scene.js';
import { UnbakedScene } from './building/unbaked-scene.js';
import { GridScene } from './grid/grid-scene.js';
import { LifeScene } from './grid/life-scene.js';
import { layout, maze } from './grid/samples.js';
import { readFile, readWorld, type Source } from './open-file.js';
import {
  checked,
  control,
  element,
  form,
  note,
  number,
  say,
  sayError,
  set,
  setPaused,
  showControlsFor,
  showValues,
  text,
} from './page.js';
import { OwnFile } from './own-file.js';
import { watchPointer } from './pointer.js';
import { discard, type ViewerScene } from './scene.js';
import { Stage } from './stage.js';

type Opener = (
  signal: AbortSignal,
  address: URLSearchParams,
) => Promise<{ scene: ViewerScene; file?: OwnFile; note?: string }>;

function makeStage(): Stage {
  try {
    return new Stage();
  } catch (error) {
    say('The viewer needs WebGL, which this browser has turned off or lacks.', 'bad');
    throw error;
  }
}

const stage = makeStage();
const openers = new Map<string, Opener>([
  [
    'servers',
    fromSource(async () => ({ model: (await (await download('server-room.json')).json()) as Model })),
  ],
  ['layout', fromSource(() => Promise.resolve({ cells: layout() }))],
  ['maze', fromSource(() => Promise.resolve({ cells: maze() }))],
  ['life', async (_, address) => ({ scene: await LifeScene.open(stage, address) })],
]);
let current: { key: string; name: string; scene: ViewerScene; file?: OwnFile } | undefined;
/** Each scene as it was left. A file that has to be opened again is here under its name. */
const left = new Map<string, URLSearchParams>();
let opening = new AbortController();

function fromSource(read: () => Promise<Source>): Opener {
  return async (signal, address) => {
    const source = await read();
    if ('cells' in source) return { scene: await GridScene.open(stage, source.cells, address) };
    const file = source.raw ? new OwnFile(source.model, address) : undefined;
    if (file?.waitsForUnit) return { scene: new UnbakedScene(file.model), file };
    const scene = await BuildingScene.open(stage, file?.model ?? source.model, address, signal);
    if (file?.isUnscaled) scene.doubt = file.warning;
    return { scene, file, note: source.note };
  };
}

function listScene(key: string, name: string, opener: Opener): void {
  const list = control<HTMLSelectElement>('scene');
  [...list.options].find((option) => option.value === key)?.remove();
  list.add(new Option(name, key));
  openers.set(key, opener);
}

function fieldsOf({
  key,
  name,
  scene,
  file,
}: NonNullable<typeof current>): Record<string, string | undefined> {
  const own = {
    file: key === 'file' ? name : undefined,
    up: file?.up,
    unit: file?.hasUnit ? file.unit.toString() : undefined,
    thin: file?.thin?.toString(),
  };
  return { scene: key, ...own, ...scene.address() };
}

function settle(): void {
  if (current) {
    writeAddress(fieldsOf(current));
    left.set(current.key, toParameters(fieldsOf(current)));
  }
  stage.redraw();
}

/** If the scene cannot be opened, the page says why and the last one stays. */
async function open(
  key: string,
  name: string,
  opener: Opener,
  address = new URLSearchParams(),
): Promise<void> {
  opening.abort();
  const { signal } = (opening = new AbortController());
  say(`Opening ${name}…`);
  try {
    const { scene, file, note: remark } = await opener(signal, address);
    if (signal.aborted) return scene.dispose();
    if (current) {
      current.scene.dispose();
      discard(current.scene.root);
    }
    if (openers.get(key) !== opener) listScene(key, name, opener);
    current = { key, name, scene, file };
    OwnFile.show(file);
    Object.assign(element('file-note'), { textContent: remark ?? '', hidden: !remark });
    showControlsFor(scene.kind);
    stage.scene.add(scene.root);
    stage.frame(scene.bounds);
    scene.start(address);
    const fault = addressFault(address, fieldsOf(current)) ?? file?.warning;
    if (file?.waitsForUnit) askForUnit(file.warning);
    else if (fault) say(fault, 'bad');
  } catch (error) {
    if (signal.aborted) return;
    sayError(error, `Cannot open ${name}: `);
  }
  set('scene', current?.key ?? key);
  settle();
}

function askForUnit(warning: string): void {
  say(warning, 'bad', { label: 'Its size is right', run: () => void changed('unit').catch(sayError) });
  element<HTMLDetailsElement>('adjust').open = true;
  control('unit').scrollIntoView({ block: 'nearest' });
}

function openListed(key: string, address?: URLSearchParams): Promise<void> {
  const option = [...control<HTMLSelectElement>('scene').options].find(({ value }) => value === key);
  return open(key, option?.text ?? key, openers.get(key)!, address);
}

async function openFile(file: File | undefined): Promise<void> {
  if (!file) return;
  const address = left.get(`file ${file.name}`);
  left.delete(`file ${file.name}`);
  await open(
    'file',
    file.name,
    fromSource(() => readFile(file)),
    address,
  );
}

async function openAddress(): Promise<void> {
  const address = readAddress();
  const key = address.get('scene') ?? (openers.has('model') ? 'model' : 'servers');
  const name = address.get('file');
  if (key === 'file' && name && (current?.key !== key || current.name !== name)) {
    left.set(`file ${name}`, address);
    return say(`This route is in a file of yours. Open “${name}” again to see it.`, 'plain', {
      label: 'Open a file…',
      run: () => control('file').click(),
    });
  }
  if (openers.has(key)) return openListed(key, address);
  await openListed('servers');
  say(`There is no scene “${key}”, so this is the first one.`, 'bad');
}

const adjustments = ['up', 'unit', 'apart', 'thin'];

async function changed(name: string): Promise<void> {
  showValues();
  if (name === 'scene') return openListed(text('scene'), left.get(text('scene')));
  if (adjustments.includes(name) && current?.file) {
    const apart = current.scene.apart?.();
    if (name === 'apart' && !apart) {
      set('apart', '');
      return note('Apart needs both markers. Click two points on the floor first.');
    }
    return openListed('file', current.file.adjusted(name, toParameters(fieldsOf(current)), apart));
  }
  if (name === 'reset') stage.reset();
  if (name === 'file') {
    const file = control('file').files?.[0];
    set('file', '');
    return openFile(file);
  }
  if (name === 'follow') stage.closeIn();
  await current?.scene.changed(name);
  settle();
}

function watchPage(): void {
  const report = ({ target }: Event) => void changed((target as HTMLInputElement).name).catch(sayError);
  // A number that is half typed must not start a bake.
  for (const type of ['input', 'change']) {
    form.addEventListener(type, (event) => {
      if (adjustments.includes((event.target as HTMLInputElement).name) === (type === 'change'))
        report(event);
    });
  }
  form.addEventListener('settled', settle);
  form.addEventListener('submit', (event) => event.preventDefault());
  for (const button of form.querySelectorAll('button[name]')) button.addEventListener('click', report);
  addEventListener('hashchange', () => void openAddress());
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') void openFile(event.dataTransfer?.files[0]);
    });
  }
  watchPointer(stage, {
    click: (ray) => current?.scene.click?.(ray),
    grab: (ray) => current?.scene.grab?.(ray),
    done: settle,
  });
}

function animate(): void {
  let last = performance.now();
  stage.renderer.setAnimationLoop((now) => {
    // A slow frame or a hidden tab must not make anyone leap.
    const seconds = Math.min(Math.max(now - last, 0) / 1000, 0.25);
    last = now;
    const scene = current?.scene;
    if (scene?.update(checked('paused') ? 0 : seconds * number('speed'))) stage.redraw();
    if (checked('follow') && scene?.hero?.visible) stage.follow(scene.hero.position, seconds);
    stage.draw();
  });
}

async function main(): Promise<void> {
  setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);
  control('places').checked = stage.canvas.clientWidth > 500;
  showControlsFor('building');
  showValues();
  watchPage();
  animate();
  const served = (await (await download('model.json')).json()) as {
    name?: string;
    file?: string;
    settings?: string;
  };
  const { file, name = file, settings } = served;
  if (settings && !location.hash) history.replaceState(null, '', `#${settings}`);
  if (file && name)
    listScene(
      'model',
      name,
      fromSource(async () => readWorld(await (await download(file)).blob())),
    );
  await openAddress();
}

// For the browser's console, and for the tests.
Object.assign(globalThis, { viewer: { stage, scene: () => current?.scene } });
main().catch(sayError);
