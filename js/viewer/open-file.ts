// Files that are dropped on the page. The command reads many more formats, and serves them as .vxw.
import { type BufferGeometry, LoadingManager, Mesh, type Object3D } from 'three';
import { type Cells, type Model, modelFromObject3D, World } from 'voxway/three';
import { parseRows } from './grid/rows.js';

export type Source = { model: Model } | { cells: Cells };

const plyHeaderBytes = 1 << 16;

const fromScene = (scene: Object3D): Source => ({ model: modelFromObject3D(scene) });
const fromGeometry = (geometry: BufferGeometry, name: string) =>
  fromScene(Object.assign(new Mesh(geometry), { name }));

/** What a loader says of a damaged file, such as "Offset is outside the bounds", means little by itself. */
function parsed<T>(format: string, parse: () => T): T {
  try {
    return parse();
  } catch (cause) {
    const detail = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`it is damaged, or is no ${format} file (${detail}). Export it again`, { cause });
  }
}

/** Keeps a model from fetching anything: textures do not matter, and other files were not dropped. */
function offline(): LoadingManager {
  return new LoadingManager().setURLModifier((url) => (/^(data|blob):/.test(url) ? url : 'data:,'));
}

async function readGltf(file: File): Promise<Source> {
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
      throw new Error(
        `its geometry is in another file, ${apart.uri}. Save it as one .glb, or run: voxway view FILE`,
      );
    return { name: 'no_textures', loadTexture: () => Promise.resolve(null as never) };
  });
  try {
    return fromScene((await loader.parseAsync(await file.arrayBuffer(), '')).scene);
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
  const cells: unknown = JSON.parse(await file.text());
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
  return fromGeometry(
    parsed('PLY', () => new PLYLoader().parse(bytes)),
    file.name,
  );
}

const readers = new Map(
  Object.entries<(file: File) => Promise<Source>>({
    glb: readGltf,
    gltf: readGltf,
    vxw: readWorld,
    json: readJson,
    csv: readCsv,
    ply: readPly,
    async obj(file) {
      const { OBJLoader } = await import('three/addons/loaders/OBJLoader.js');
      return fromScene(Object.assign(new OBJLoader().parse(await file.text()), { name: file.name }));
    },
    async stl(file) {
      const { STLLoader } = await import('three/addons/loaders/STLLoader.js');
      const bytes = await file.arrayBuffer();
      return fromGeometry(
        parsed('STL', () => new STLLoader().parse(bytes)),
        file.name,
      );
    },
    async fbx(file) {
      const { FBXLoader } = await import('three/addons/loaders/FBXLoader.js');
      const bytes = await file.arrayBuffer();
      const scene = parsed('FBX', () => new FBXLoader(offline()).parse(bytes, ''));
      // FBX counts in centimetres, times this factor.
      scene.scale.multiplyScalar(Number(scene.userData.unitScaleFactor ?? 1) / 100);
      return fromScene(scene);
    },
  }),
);

export function readFile(file: File): Promise<Source> {
  const read = readers.get(file.name.split('.').at(-1)!.toLowerCase());
  if (read) return read(file);
  const known = [...readers.keys()].join(', ');
  return Promise.reject(
    new Error(`the page reads ${known}. For IFC, plans, maps and the rest, run: voxway view FILE`),
  );
}
