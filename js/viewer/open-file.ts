// Files that are dropped on the page. The command reads many more formats, and serves them as .vxw.
import { type BufferGeometry, LoadingManager, Mesh, type Object3D } from 'three';
import { type Cells, type Model, modelFromObject3D, World } from 'voxway/three';

export type Source = { model: Model } | { cells: Cells };

const fromScene = (scene: Object3D): Source => ({ model: modelFromObject3D(scene) });
const fromGeometry = (geometry: BufferGeometry, name: string) =>
  fromScene(Object.assign(new Mesh(geometry), { name }));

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

/** Rows of digits. Lines with anything else, such as a title, are passed over until the first row. */
async function readRows(file: File): Promise<Source> {
  const lines = (await file.text()).split(/\r\n?|\n/).map((line) =>
    line
      .replaceAll('"', '')
      .split(/[,;\s]+/)
      .filter(Boolean),
  );
  const rows = lines.filter((row) => row.length > 0).map((row) => row.map(Number));
  return {
    cells: rows.slice(
      Math.max(
        0,
        rows.findIndex((row) => !row.some(Number.isNaN)),
      ),
    ),
  };
}

const readers = new Map(
  Object.entries<(file: File) => Promise<Source>>({
    glb: readGltf,
    gltf: readGltf,
    vxw: readWorld,
    json: readJson,
    csv: readRows,
    async obj(file) {
      const { OBJLoader } = await import('three/addons/loaders/OBJLoader.js');
      return fromScene(Object.assign(new OBJLoader().parse(await file.text()), { name: file.name }));
    },
    async stl(file) {
      const { STLLoader } = await import('three/addons/loaders/STLLoader.js');
      return fromGeometry(new STLLoader().parse(await file.arrayBuffer()), file.name);
    },
    async ply(file) {
      const { PLYLoader } = await import('three/addons/loaders/PLYLoader.js');
      return fromGeometry(new PLYLoader().parse(await file.arrayBuffer()), file.name);
    },
    async fbx(file) {
      const { FBXLoader } = await import('three/addons/loaders/FBXLoader.js');
      const scene = new FBXLoader(offline()).parse(await file.arrayBuffer(), '');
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
