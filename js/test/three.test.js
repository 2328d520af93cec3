import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as three from 'three';
import {
  BatchedMesh,
  Box3,
  BoxGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Object3D,
  PerspectiveCamera,
  Vector3,
} from 'three';
import {
  BlockedOverlay,
  ClearanceOverlay,
  FloorOverlay,
  modelFromObject3D,
  RouteCurve,
  RouteLine,
  RouteRibbon,
  RouteTube,
  Walker,
  World,
} from 'voxway/three';
import { box, doorway, near, root } from './support.js';

const [from, to] = [new Vector3(1, 0, 1), new Vector3(7, 0, 1)];
const expected = (await World.fromObject3D(doorway())).route(from, to);
const corner = {
  points: [
    [0, 0, 0],
    [1, 0, 0],
    [4, 0, 0],
    [4, 0, 2],
  ],
};

function matricesOf(scene) {
  return scene.children.map(({ position, geometry: { parameters: size } }) =>
    new Matrix4().makeScale(size.width, size.height, size.depth).setPosition(position),
  );
}

const forms = {
  'not indexed'(scene) {
    for (const mesh of scene.children) mesh.geometry = mesh.geometry.toNonIndexed();
    return scene;
  },
  'mirrored twice'(scene) {
    for (const mesh of scene.children) mesh.scale.y = -1;
    scene.scale.x = -1;
    scene.position.x = 8;
    return new Group().add(scene);
  },
  instanced(scene) {
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, 3);
    matricesOf(scene).forEach((matrix, i) => mesh.setMatrixAt(i, matrix));
    return mesh;
  },
  'batched, with a deleted and a hidden instance'(scene) {
    const mesh = new BatchedMesh(8, 100, 200);
    mesh.addGeometry(new BoxGeometry(50, 50, 50));
    const cube = mesh.addGeometry(new BoxGeometry());
    const [deleted, hidden] = [mesh.addInstance(cube), mesh.addInstance(cube)];
    for (const id of [deleted, hidden]) mesh.setMatrixAt(id, new Matrix4().makeTranslation(4, 0.5, 3));
    for (const matrix of matricesOf(scene)) mesh.setMatrixAt(mesh.addInstance(cube), matrix);
    return mesh.deleteInstance(deleted).setVisibleAt(hidden, false);
  },
  'with a route drawn in it': (scene) => scene.add(new RouteTube(expected, { radius: 0.4 })),
};

for (const [name, change] of Object.entries(forms)) {
  test(`the same scene ${name} gives the same route`, async () => {
    const route = (await World.fromObject3D(change(doorway()))).route(from, to);
    assert.equal(route.status, 'found');
    near(route.length, expected.length);
  });
}

test('a filter leaves out a door with its children', async () => {
  const door = Object.assign(new Group(), { name: 'Door' }).add(box('', [3.95, 0, 2.6], [4.05, 2.1, 3.5]));
  const scene = doorway().add(door);
  assert.equal((await World.fromObject3D(scene)).route(from, to).status, 'unreachable');
  const world = await World.fromObject3D(scene, { filter: ({ name }) => name !== 'Door' });
  assert.equal(world.route(from, to).status, 'found');
});

test('in millimetres with Z up, points and helpers are in the scene, and lengths in metres', async () => {
  const scene = doorway().rotateX(Math.PI / 2);
  scene.scale.setScalar(1000);
  const world = await World.fromObject3D(scene, { unit: 'mm', up: 'z' });
  const route = world.route([1000, -1000, 0], [7000, -1000, 0]);
  near(route.length, expected.length);
  near(route.points.at(-1), [7000, -1000, 0], 11);
  near(new Box3().setFromObject(new RouteTube(route, { up: 'z' })).max.z, 140, 11);
  const walker = new Walker(new Object3D(), route, { speed: 2, up: 'z' });
  walker.update(1);
  near(walker.distance, 2000, 1);
  assert.deepEqual(
    (await World.fromBytes(world.toBytes(), { unit: 'mm' })).route(route.points[0], route.points.at(-1))
      .status,
    'found',
  );
});

test('an empty or broken scene is named', () => {
  assert.throws(
    () => modelFromObject3D(Object.assign(new Group(), { name: 'Lobby' })),
    /"Lobby" has no triangles/,
  );
  const scene = doorway();
  scene.children[1].geometry.attributes.position.setX(3, NaN);
  assert.throws(() => modelFromObject3D(scene), /vertex 3 of "Wall" is at NaN/);
});

test('a curve is even in distance and keeps its corners', () => {
  const curve = new RouteCurve(corner);
  assert.equal(curve.getLength(), 6);
  near(
    curve.getSpacedPoints(3).map((point) => point.toArray()),
    [
      [0, 0, 0],
      [2, 0, 0],
      [4, 0, 0],
      [4, 0, 2],
    ],
    1e-9,
  );
});

test('a walker keeps its speed at any frame rate, faces forward and stops at the goal', () => {
  for (const frames of [1, 7, 100]) {
    const walker = new Walker(new Object3D(), corner, { speed: 2 });
    for (let i = 0; i < frames; i++) walker.update(1.5 / frames);
    near(walker.object.position.toArray(), [3, 0, 0], 1e-9);
    near(walker.object.getWorldDirection(new Vector3()).toArray(), [1, 0, 0], 1e-9);
    walker.update(100);
    assert.deepEqual([walker.arrived, walker.object.position.toArray()], [true, [4, 0, 2]]);
  }
  near(
    new Walker(new PerspectiveCamera(), corner).object.getWorldDirection(new Vector3()).toArray(),
    [1, 0, 0],
    1e-9,
  );
});

test('in a lift a walker keeps its heading', () => {
  const ride = { name: 'Lift', kind: 'lift', index: 1 };
  const walker = new Walker(
    new Object3D(),
    {
      points: [
        [0, 0, 0],
        [2, 0, 0],
        [2, 3, 0],
      ],
      links: [ride],
      length: 2,
    },
    { speed: 1 },
  );
  walker.update(3.5);
  assert.equal(walker.ride, ride);
  near(walker.object.getWorldDirection(new Vector3()).toArray(), [1, 0, 0], 1e-9);
});

test("the manual's click example leads up to a rack, wherever on it the click is", async () => {
  const manual = readFileSync(join(root, 'docs/javascript.md'), 'utf8');
  const [, imported, code] = /import \{ (.*Raycaster.*) \} from 'three';\n.*\n([^`]*)```/.exec(manual);
  const scene = doorway().add(
    box('Rack', [6, 0, 1], [6.6, 2.2, 2]),
    box('Upper floor', [0, 2.8, 3], [8, 3, 4]),
  );
  const camera = new three.PerspectiveCamera();
  let click;
  const given = {
    ...Object.fromEntries(imported.split(', ').map((name) => [name, three[name]])),
    World: { fromObject3D: (root) => World.fromObject3D(root) },
    RouteRibbon,
    scene,
    camera,
    avatar: { position: from },
    renderer: { domElement: { addEventListener: (_, listen) => (click = listen) } },
  };
  const ribbon = await new Function(
    ...Object.keys(given),
    `return (async () => { ${code} return ribbon; })()`,
  )(...Object.values(given));
  for (const target of [
    [6, 0.4, 1.5],
    [6, 2.1, 1.5],
    [6.2, 2.2, 1.5],
  ]) {
    ribbon.setRoute(null);
    camera.position.set(4.6, 2.7, 1.5);
    camera.lookAt(...target);
    camera.updateMatrixWorld();
    click({ offsetX: 50, offsetY: 50, target: { clientWidth: 100, clientHeight: 100 } });
    const { max } = new Box3().setFromObject(ribbon);
    assert.ok(ribbon.drawn.visible, `${target}`);
    near([max.x, max.y], [5.8, 0], 0.15);
  }
});

for (const Drawn of [RouteLine, RouteRibbon, RouteTube]) {
  test(`a ${Drawn.name} can show one storey of a route that leaves it and comes back`, () => {
    const floors = [0, 3, 6].map((elevation) => ({ name: '', elevation }));
    const points = [0, 0, 3, 3, 0, 0].map((y, i) => [3 * i, y, 0]);
    const object = new Drawn({ points });
    const extent = () => {
      const { min, max } = new Box3().setFromObject(object);
      return [min.x, max.x, min.y, max.y];
    };
    object.showStorey(floors, 1);
    near(extent(), [5.5, 9.5, 2.5, 3], 0.15);
    object.showStorey(floors, 0);
    near(extent(), [0, 15, 0, 2.5], 0.15);
    const { index, attributes } = object.drawn.geometry;
    const corners = Drawn === RouteLine ? 2 : 3;
    const isWest = (i) => attributes.position.getX(index.getX(i)) < 7.5;
    for (let i = 0; i < index.count; i++) assert.equal(isWest(i), isWest(i - (i % corners)));
    object.setRoute({ points: points.slice(2, 4) });
    assert.equal(object.drawn.visible, false);
    object.showStorey();
    near(extent(), [6, 9, 3, 3], 0.15);
    assert.throws(() => object.showStorey(floors, 3), /no storey 3/);
  });

  test(`a ${Drawn.name} lies off the floor, and is rebuilt only for another route`, () => {
    const object = new Drawn(corner);
    const { min, max } = new Box3().setFromObject(object);
    near([min.y, max.x, max.z], [0.02, 4, 2], 0.13);
    assert.ok(min.y > 0.015);
    let disposed = 0;
    const { geometry } = object.drawn;
    geometry.addEventListener('dispose', () => disposed++);
    object.setRoute(structuredClone(corner));
    assert.deepEqual([object.drawn.geometry === geometry, disposed], [true, 0]);
    object.setRoute(expected);
    assert.equal(disposed, 1);
    object.setRoute(null);
    assert.equal(object.drawn.visible, false);
  });
}

test('overlays cover the floor, and are rebuilt only after a change', async () => {
  const world = await World.fromObject3D(doorway());
  for (const Overlay of [FloorOverlay, ClearanceOverlay]) {
    const overlay = new Overlay(world);
    const { min, max } = new Box3().setFromObject(overlay);
    near([min.x, min.z, max.x, max.z], [0, 0, 8, 4], 0.45);
    const { geometry } = overlay.children[0];
    overlay.update();
    assert.equal(overlay.children[0].geometry, geometry);
    world.remove(world.add({ at: from, size: [1, 1, 1] }));
    overlay.update();
    assert.notEqual(overlay.children[0].geometry, geometry);
  }
});

test('blocked cells lie where the walls are, with columns along X', async () => {
  const isBlocked = (overlay, x, z) => {
    const [cells] = overlay.children;
    overlay.updateMatrixWorld();
    const { x: u, y: v } = cells.worldToLocal(new Vector3(x, 0, z));
    const { width, height, data } = cells.material.map.image;
    return data[4 * (Math.floor(u * width) + width * Math.floor(v * height)) + 1] < 100;
  };
  const plan = new BlockedOverlay({
    walls: [
      [0, 0, 1],
      [0, 0, 0],
    ],
    pixel: 2,
  });
  assert.deepEqual(
    [isBlocked(plan, 5, 1), isBlocked(plan, 5, 3), isBlocked(plan, 1, 3)],
    [true, false, false],
  );
  const world = new BlockedOverlay(await World.fromObject3D(doorway()));
  assert.deepEqual(
    [isBlocked(world, 4, 1), isBlocked(world, 4, 3.05), isBlocked(world, 2, 2)],
    [true, false, false],
  );
});
