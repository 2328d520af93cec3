// Costs, leaps, characters, crowds and the audit, in a three.js scene.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  BatchedMesh,
  Bone,
  BoxGeometry,
  Float32BufferAttribute,
  Group,
  InstancedMesh,
  LOD,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Object3D,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
  Vector3,
} from 'three';
import {
  audit,
  Character,
  Crowd,
  CrowdInstances,
  modelFromObject3D,
  RouteCurve,
  Walker,
  World,
} from 'voxway/three';
import { building } from '../scenes/buildings.js';
import { box, doorway, near } from './support.js';

const inCentimetres = () => {
  const scene = doorway();
  scene.scale.setScalar(100);
  return World.fromObject3D(scene, { unit: 'cm' });
};

test('a pattern matches a mesh by its material, its parent or its area, in any Unicode form', async () => {
  const pond = box('Tile', [3, 0, 0], [5, 0.01, 4]);
  pond.material.name = 'Straße';
  const scene = new Group().add(
    box('Floor', [0, -0.2, 0], [8, 0, 4]),
    Object.assign(new Group(), { name: 'Ponds' }).add(pond),
  );
  const world = await World.fromObject3D(scene, { area: (mesh) => (mesh === pond ? 'Water' : undefined) });
  for (const pattern of ['STRASSE', 'ponds', 'Ｗater'])
    near(world.route([1, 0, 2], [7, 0, 2], { cost: [{ pattern, factor: 3 }] }).cost, 10, 0.05);
  assert.equal(world.route([1, 0, 2], [7, 0, 2], { avoid: ['Water'] }).why.all[0].kind, 'closed');
  assert.throws(() => world.route([1, 0, 2], [7, 0, 2], { avoid: 'Water' }), /avoid is a list/);
});

test('a character slides and a ray hits, in the unit of the scene', async () => {
  const world = await inCentimetres();
  const character = new Character(new Object3D(), world);
  character.object.position.set(300, 0, 50);
  character.velocity.set(2, 0, 0.5);
  character.update(1);
  near(character.object.position.toArray(), [365, 0, 100], 1);
  const { at, normal, distance, object } = world.raycast([100, 0, 50], [700, 0, 50]);
  near([at, normal, distance], [365, 0, 50, -1, 0, 0, 2.65], 0.2);
  assert.equal(object, 'Wall');
  assert.equal(new Set(world.surface({}, 0.5).components).size, 2);
});

test('a curve arcs over a jump, and a walker keeps its heading on a new route', () => {
  const points = [
    [0, 0, 0],
    [2, 0, 0],
  ];
  near(new RouteCurve({ points, links: [{ kind: 'jump', index: 0 }] }).getPoint(0.5).toArray(), [1, 0.2, 0]);
  const walker = new Walker(new Object3D(), { points });
  const heading = () => walker.object.getWorldDirection(new Vector3()).toArray();
  walker.setRoute({
    points: [
      [0, 0, 0],
      [0, 0, 3],
    ],
  });
  near(heading(), [1, 0, 0]);
  walker.update(1);
  near(heading(), [0, 0, 1]);
});

test('a crowd drives the instances of a mesh', async () => {
  const crowd = new Crowd(await inCentimetres());
  crowd.add([100, 0, 100], [[700, 0, 100]], { speed: 1 });
  crowd.spread(9, [[700, 0, 300]], 1);
  const mesh = new InstancedMesh(new BoxGeometry(), undefined, 10);
  const instances = new CrowdInstances(mesh, crowd);
  instances.update(1);
  const matrix = new Matrix4();
  mesh.getMatrixAt(0, matrix);
  near(new Vector3().setFromMatrixPosition(matrix).toArray(), crowd.people()[0].position);
  near(matrix.determinant(), 1);
  instances.update(60);
  assert.ok(crowd.people().every(({ state, arrived }) => state === 'gone' && arrived > 0));
  mesh.getMatrixAt(0, matrix);
  assert.equal(matrix.determinant(), 0);
  assert.throws(() => crowd.add([100, 0, 100], ['nowhere'], { speed: 0 }), /speed|nowhere/);
});

test('newcomers get the instances of those who have gone', async () => {
  const crowd = new Crowd(await inCentimetres());
  const instances = new CrowdInstances(new InstancedMesh(new BoxGeometry(), undefined, 3), crowd);
  const guard = crowd.add([100, 0, 300], [[100, 0, 300]], { stay: true });
  for (let round = 0; round < 5; round++) {
    const ids = [100, 200].map((z) => crowd.add([100, 0, z], [[300, 0, z]]));
    instances.update(0.5);
    assert.deepEqual([guard, ...ids].map((id) => instances.instanceOf(id)).sort(), [0, 1, 2]);
    instances.update(5);
    assert.equal(instances.instanceOf(ids[0]), undefined);
  }
});

test('people are driven, placed and sent together, in the unit of the scene', async () => {
  const crowd = new Crowd(await inCentimetres());
  const options = { stay: true, reach: 1, priority: 1, acceleration: 50, turnRate: 20, closest: true };
  const ids = [100, 300].map((z) => crowd.add([100, 0, z], [[100, 0, z]], options));
  crowd.drive(ids[0], new Vector3(1, 0, 0));
  crowd.place(ids[1], [700, 0, 300]);
  crowd.setSpeed(ids[1], 0.5);
  crowd.update(1);
  const [driven, placed] = crowd.people();
  near([driven.position, driven.velocity], [200, 0, 100, 1, 0, 0], 0.01);
  near(Math.hypot(...placed.velocity), 0.5, 0.01);
  assert.equal(placed.link, null);
  crowd.send(ids, [[600, 0, 100]]);
  crowd.update(30);
  assert.deepEqual(
    crowd.people().map(({ state }) => state),
    ['standing', 'standing'],
  );
});

test('a character is pressed into a corner, rides a platform, drops from it, and waits where it has no room', async () => {
  const world = await World.fromObject3D(box('Floor', [0, -0.2, 0], [12, 0, 4]));
  const platform = world.add({ at: [2, 0, 2], size: [2, 1, 2] });
  const character = new Character(new Object3D().translateX(2).translateY(1).translateZ(2), world, {
    drop: 2,
  });
  for (let i = 0; i <= 10; i++) {
    world.move(platform, [2 + i / 5, 0, 2]);
    character.update(0.1);
  }
  near(character.object.position.toArray(), [4, 1, 2], 0.01);
  character.velocity.set(3, 0, 1);
  for (let i = 0; i < 100; i++) character.update(0.1);
  near(character.object.position.toArray(), [11.75, 0, 3.75], 0.01);
  character.object.position.set(50, 0, 50);
  character.update(0.1);
  near(character.object.position.toArray(), [50, 0, 50]);
  character.dispose();
});

test('an audit, a tour, a matrix and a bed', async () => {
  const world = await World.bake(building({}));
  const { rooms, findings, notChecked } = audit(world, { escape: 30, step: 0.2 });
  assert.match(notChecked[0].why, /no ground/);
  assert.ok(rooms.every(({ walk }) => walk > 0));
  assert.ok(findings.length > 0 && findings.every(({ kind, has }) => kind === 'too_far' && has > 30));
  assert.deepEqual(
    world.tour('exit', ['Server room', 'Reception'], ['Server room'], { anyOrder: true }).stops,
    [1, 0],
  );
  near(world.matrix(['exit'], ['A0-01'])[0][0], world.route('exit', 'A0-01').cost);
  const { points, headings } = world.route('exit', [20, 0, 8], { body: { length: 2, width: 0.9 } });
  assert.equal(headings.length, points.length);
});

const reach = (root) => Math.max(...modelFromObject3D(root).vertices);
const triangles = (root) => modelFromObject3D(root).triangles.length / 3;

test('a skinned mesh counts in its pose', () => {
  const geometry = new BoxGeometry();
  geometry.setAttribute('skinIndex', new Uint16BufferAttribute(new Uint16Array(96), 4));
  geometry.setAttribute(
    'skinWeight',
    new Float32BufferAttribute(
      Array.from({ length: 96 }, (_, i) => +(i % 4 === 0)),
      4,
    ),
  );
  const [mesh, bone] = [new SkinnedMesh(geometry), new Bone()];
  mesh.add(bone).bind(new Skeleton([bone]));
  mesh.position.x = 10;
  bone.position.x = 2;
  near(reach(new Group().add(mesh)), 12.5);
});

test('of a LOD the finest level counts, and of groups those that are drawn', () => {
  const fine = Object.assign(new Mesh(new BoxGeometry()), { visible: false });
  near(reach(new LOD().addLevel(new Mesh(new BoxGeometry(9)), 50).addLevel(fine, 0)), 0.5);
  const [shown, hidden] = [new MeshBasicMaterial(), new MeshBasicMaterial({ visible: false })];
  assert.equal(triangles(new Mesh(new BoxGeometry(), [shown, hidden, shown])), 4);
});

test('a BatchedMesh may count no instances, as that of r170 does', () => {
  const batch = new BatchedMesh(4, 24, 36);
  const geometry = batch.addGeometry(new BoxGeometry());
  batch.addInstance(geometry);
  batch.addInstance(geometry);
  Object.defineProperty(batch, 'instanceCount', { value: undefined });
  batch.getGeometryIdAt = (id) => (id < 2 ? geometry : -1);
  assert.equal(triangles(batch), 24);
});
