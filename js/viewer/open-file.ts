// Files that are dropped on the page. The command reads many more formats, and serves them as .vxw.
import { type BufferGeometry, Group, LoadingManager, Mesh, type Object3D } from 'three';
import { type Cells, type Model, modelFromObject3D, VoxwayError, World } from 'voxway/three';
import { parseRows } from './grid/rows.js';

/** A model is `raw` if its file may be wrong about its up axis and its unit. */
export type Source = { model: Model; raw?: boolean; note?: string } | { cells: Cells };

const plyHeaderBytes = 1 << 16;

const damaged = (format: string, cause?: unknown) =>
  new Error(`it is damaged, or is no ${format} file. Export it again`, { cause });

/** What a loader says of a damaged file, such as "Offset is outside the bounds", means nothing to its user. */
async function parsed<T>(format: string, parse: () => T | Promise<T>): Promise<T> {
  try {
    return await parse();
  } catch (cause) {
    throw cause instanceof VoxwayError ? cause : damaged(format, cause);
  }
}

async function readScene(format: string, parse: () => Object3D | Promise<Object3D>): Promise<Source> {
  const scene = await parsed(format, parse);
  let corners = 0;
  scene.traverse((part) => {
    if (!(part instanceof Mesh)) return;
    const positions = (part as Mesh).geometry.attributes.position;
    if (positions?.array.some((value) => !Number.isFinite(value))) throw damaged(format);
    corners += positions?.count ?? 0;
  });
  if (corners < 3)
    throw new Error(`there are no faces in it. It is damaged, or is no ${format} mesh: export it again`);
  return { model: modelFromObject3D(scene), raw: true };
}

const meshOf = (geometry: BufferGeometry, { name }: File) => Object.assign(new Mesh(geometry), { name });

/** Keeps a model from fetching anything: textures do not matter, and other files were not dropped. */
function offline(): LoadingManager {
  return new LoadingManager().setURLModifier((url) => (/^(data|blob):/.test(url) ? url : 'data:,'));
}

/** The loader does not check a file's frame, and then fails in words of its own. */
async function checkGltf(file: File): Promise<void> {
  const head = await file.slice(0, 64).arrayBuffer();
  const start = new TextDecoder().decode(head).trimStart();
  if (start.startsWith('{')) return;
  if (start.startsWith('<')) throw new Error('it is a web page, not a model. Download the file itself');
  if (!start.startsWith('glTF')) throw new Error('it does not start with "glTF". Export it again');
  if (head.byteLength < 12 || new DataView(head).getUint32(8, true) > file.size)
    throw new Error(
      'the file ends before the data that it announces. It is cut short or damaged: get it again',
    );
}

/** As the command has it: darker than mid grey is a wall, and transparent is free. */
async function readPicture(file: File): Promise<Source> {
  const picture = await createImageBitmap(file).catch((cause: unknown) => {
    throw new Error('it is damaged, or is no picture. Export it again', { cause });
  });
  const { width, height } = picture;
  const pen = new OffscreenCanvas(width, height).getContext('2d')!;
  Object.assign(pen, { fillStyle: 'white' }).fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0);
  const { data } = pen.getImageData(0, 0, width, height);
  const values = new Uint8Array(width * height).map((_, i) =>
    Number(0.299 * data[4 * i]! + 0.587 * data[4 * i + 1]! + 0.114 * data[4 * i + 2]! < 128),
  );
  return { model: { plans: [{ walls: { size: [width, height, 1], values } }] }, raw: true };
}

async function readGltf(file: File): Promise<Source> {
  await checkGltf(file);
  const [{ GLTFLoader }, { DRACOLoader, DRACO_GLTF_CONFIG }, { MeshoptDecoder }] = await Promise.all([
    import('three/addons/loaders/GLTFLoader.js'),
    import('three/addons/loaders/DRACOLoader.js'),
    import('three/addons/libs/meshopt_decoder.module.js'),
  ]);
  const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);
  const loader = new GLTFLoader(offline()).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  loader.register(({ json }: { json: { buffers?: { uri?: string }[] } }) => {
    const apart = json.buffers?.find(({ uri }) => uri !== undefined && !uri.startsWith('data:'));
    if (apart)
      throw new VoxwayError(
        `its geometry is in another file, ${apart.uri}. Save it as one .glb, or run: voxway view FILE`,
      );
    return { name: 'no_textures', loadTexture: () => Promise.resolve(null as never) };
  });
  try {
    const bytes = await file.arrayBuffer();
    return await readScene('glTF', async () => {
      const { scene, parser } = await loader.parseAsync(bytes, '');
      // A file need not have a scene.
      return (
        scene ??
        new Group().add(
          ...((await parser.getDependencies('node')) as Object3D[]).filter(({ parent }) => !parent),
        )
      );
    });
  } finally {
    draco.dispose();
  }
}

export async function readWorld(file: Blob): Promise<Source> {
  const world = await World.fromBytes(await file.arrayBuffer());
  try {
    return { model: world.model() };
  } finally {
    world.dispose();
  }
}

async function readJson(file: File): Promise<Source> {
  const cells = await parsed('JSON', async (): Promise<unknown> => JSON.parse(await file.text()));
  if (!Array.isArray(cells))
    throw new Error('it is not a layout of rows. For a site file, run: voxway view FILE');
  return { cells };
}

async function readCsv(file: File): Promise<Source> {
  return { cells: parseRows(await file.text()) };
}

async function readPly(file: File): Promise<Source> {
  const { PLYLoader } = await import('three/addons/loaders/PLYLoader.js');
  const bytes = await file.arrayBuffer();
  // The loader would make a triangle of every three points of a cloud.
  if (!/^element\s+face\s+0*[1-9]/m.test(await file.slice(0, plyHeaderBytes).text()))
    throw new Error('it has no faces. If it is a point cloud, make a mesh of it first');
  return readScene('PLY', () => meshOf(new PLYLoader().parse(bytes), file));
}

const readIfc = (file: File) =>
  readIn(new Worker(new URL('./ifc/worker.ts', import.meta.url), { type: 'module' }), file);
const readPlans = (file: File) =>
  readIn(new Worker(new URL('./plans/worker.ts', import.meta.url), { type: 'module' }), file);

function readIn(worker: Worker, file: File): Promise<Source> {
  return new Promise<Source>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<{ model: Model; warnings: string[] } | string>) =>
      typeof data === 'string'
        ? reject(new Error(data))
        : resolve({
            model: data.model,
            note: data.warnings.map((warning) => `Warning: ${warning}`).join(' '),
          });
    worker.onerror = () => reject(new Error('its reader could not be loaded'));
    worker.postMessage(file);
  }).finally(() => worker.terminate());
}

const readers = new Map(
  Object.entries<(file: File) => Promise<Source>>({
    glb: readGltf,
    gltf: readGltf,
    ifc: readIfc,
    ifczip: readIfc,
    dxf: readPlans,
    zip: readPlans,
    imdf: readPlans,
    vxw: readWorld,
    json: readJson,
    csv: readCsv,
    ply: readPly,
    png: readPicture,
    jpg: readPicture,
    jpeg: readPicture,
    async obj(file) {
      const { OBJLoader } = await import('three/addons/loaders/OBJLoader.js');
      const text = await file.text();
      return readScene('OBJ', () => Object.assign(new OBJLoader().parse(text), { name: file.name }));
    },
    async stl(file) {
      const { STLLoader } = await import('three/addons/loaders/STLLoader.js');
      const bytes = await file.arrayBuffer();
      return readScene('STL', () => meshOf(new STLLoader().parse(bytes), file));
    },
    async fbx(file) {
      const { FBXLoader } = await import('three/addons/loaders/FBXLoader.js');
      const bytes = await file.arrayBuffer();
      return readScene('FBX', () => {
        const scene = new FBXLoader(offline()).parse(bytes, '');
        // FBX counts in centimetres, times this factor.
        scene.scale.multiplyScalar(Number(scene.userData.unitScaleFactor ?? 1) / 100);
        return scene;
      });
    },
  }),
);

export function readFile(file: File): Promise<Source> {
  const read = readers.get(file.name.split('.').at(-1)!.toLowerCase());
  if (file.size === 0) return Promise.reject(new Error('the file is empty. Save or export it again'));
  if (read) return read(file);
  const known = [...readers.keys()].join(', ');
  return Promise.reject(
    new Error(`the page reads ${known}. For maps, point clouds and the rest, run: voxway view FILE`),
  );
}
