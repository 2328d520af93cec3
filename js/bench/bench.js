// voxway's npm package beside recast-navigation, navcat and pathfinding. Prints one JSON line for each row.
import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { DEFAULT_QUERY_FILTER, findPath } from 'navcat';
import { generateSoloNavMesh as bakeNavcat } from 'navcat/blocks';
import PF from 'pathfinding';
import { init, NavMeshQuery } from 'recast-navigation';
import { generateSoloNavMesh as bakeRecast } from 'recast-navigation/generators';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { GridSearch, World } from 'voxway';

const data = new URL('../../../shared/data/', import.meta.url);
const read = (name) => readFileSync(new URL(name, data), 'utf8');
const print = (row) => console.log(JSON.stringify({ suite: 'JavaScript', ...row }));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

/** For work that is too long to slip between the turns of other programs. */
function cpuMilliseconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The microseconds of each item in turn, for each kind of work, in its fastest pass. The kinds take turns, so that all meet the same load. */
function fastestPass(items, kinds) {
  const fastest = kinds.map(() => [Infinity]);
  for (let pass = 0; pass < 5; pass++) {
    kinds.forEach((work, k) => {
      const times = items.map((item) => {
        const start = performance.now();
        work(item);
        return 1000 * (performance.now() - start);
      });
      if (mean(times) < mean(fastest[k])) fastest[k] = times;
    });
  }
  return fastest;
}

function printTimes(name, ours, peer, peerName, note) {
  const [p50, p99, peer_p50, peer_p99] = [ours, peer].flatMap((times) => [
    percentile(times, 0.5),
    percentile(times, 0.99),
  ]);
  print({
    case: name,
    unit: 'µs',
    ours: mean(ours),
    peer: mean(peer),
    peer_name: peerName,
    p50,
    p99,
    peer_p50,
    peer_p99,
    note,
  });
}

function readMesh(name) {
  const parts = new OBJLoader().parse(read(`meshes/${name}`)).children.filter((child) => child.isMesh);
  const geometry = mergeVertices(
    mergeGeometries(parts.map((part) => part.geometry.deleteAttribute('normal').deleteAttribute('uv'))),
  );
  return { positions: geometry.attributes.position.array, indices: Uint32Array.from(geometry.index.array) };
}

function readQueries(name) {
  const rows = read('routes.csv')
    .split('\n')
    .map((line) => line.split(','))
    .filter(([mesh]) => mesh === name)
    .map((row) => row.map(Number));
  const [, cell, radius, height, step, slope] = rows[0];
  return {
    cell,
    agent: { radius, height, step, slope },
    queries: rows.map((row) => ({ from: row.slice(6, 9), to: row.slice(9, 12) })),
  };
}

/** Each bakes, and returns a function that says whether it found a whole route. The peers share Recast's settings. */
function routers({ positions, indices }, cell, agent) {
  const cellHeight = 0.05;
  const [radius, height, climb] = [
    Math.ceil(agent.radius / cell),
    Math.round(agent.height / cellHeight),
    Math.round(agent.step / cellHeight),
  ];
  const shared = { maxSimplificationError: 1.3, borderSize: 0 };
  const xyz = ([x, y, z]) => ({ x, y, z });
  const near = (point, [x, , z]) => Math.hypot(point.x - x, point.z - z) < 0.5;
  return {
    async voxway() {
      const world = await World.bake({ vertices: positions, triangles: indices }, { cell, agent });
      return ({ from, to }) => world.route(from, to, agent).status === 'found';
    },
    'recast-navigation'() {
      const { navMesh } = bakeRecast(positions, indices, {
        ...shared,
        cs: cell,
        ch: cellHeight,
        walkableRadius: radius,
        walkableHeight: height,
        walkableClimb: climb,
        walkableSlopeAngle: agent.slope,
        maxEdgeLen: 12 / cell,
        minRegionArea: 8,
        mergeRegionArea: 20,
        maxVertsPerPoly: 6,
        detailSampleDist: 6,
        detailSampleMaxError: 1,
      });
      const query = new NavMeshQuery(navMesh, { maxNodes: 8192 });
      return ({ from, to }) => {
        const { success, path } = query.computePath(xyz(from), xyz(to));
        return success && near(path.at(-1), to);
      };
    },
    navcat() {
      const { navMesh } = bakeNavcat(
        { positions, indices },
        {
          ...shared,
          cellSize: cell,
          cellHeight,
          walkableRadiusVoxels: radius,
          walkableRadiusWorld: agent.radius,
          walkableHeightVoxels: height,
          walkableHeightWorld: agent.height,
          walkableClimbVoxels: climb,
          walkableClimbWorld: agent.step,
          walkableSlopeAngleDegrees: agent.slope,
          maxEdgeLength: 12 / cell,
          minRegionArea: 64,
          mergeRegionArea: 400,
          maxVerticesPerPoly: 6,
          detailSampleDistance: 6 * cell,
          detailSampleMaxError: cellHeight,
        },
      );
      return ({ from, to }) => {
        const { success, path } = findPath(navMesh, from, to, [1, 1, 1], DEFAULT_QUERY_FILTER);
        return success && near(xyz(path.at(-1).position), to);
      };
    },
  };
}

/** Between seeded points of the floor that the queries are on. */
async function seededTrips({ positions, indices }, cell, agent, queries) {
  const world = await World.bake({ vertices: positions, triangles: indices }, { cell, agent });
  const trips = Array.from({ length: 2000 }, (_, i) => {
    const point = (seed) => world.randomPoint(queries[i % queries.length].from, seed, agent);
    return { from: point(2 * i), to: point(2 * i + 1) };
  });
  world.dispose();
  return trips;
}

async function benchMesh(name) {
  const { cell, agent, queries } = readQueries(name);
  const mesh = readMesh(name);
  const all = Object.entries(routers(mesh, cell, agent)).map(([name, bake]) => ({
    name,
    bake,
    ms: Infinity,
  }));
  for (let pass = 0; pass < 2; pass++) {
    for (const router of all) {
      const start = cpuMilliseconds();
      router.route = await router.bake();
      router.route(queries[0]);
      router.ms = Math.min(router.ms, cpuMilliseconds() - start);
    }
  }
  const trips = (await seededTrips(mesh, cell, agent, queries)).filter((trip) =>
    all.every(({ route }) => route(trip)),
  );
  const times = fastestPass(
    trips,
    all.map(({ route }) => route),
  );
  const found = ({ route }) => `${queries.filter(route).length} of ${queries.length}`;
  const [ours, ...peers] = all;
  peers.forEach((peer, i) => {
    print({
      case: `bake ${name}`,
      unit: 'ms',
      ours: ours.ms,
      peer: peer.ms,
      peer_name: peer.name,
      note: 'to the first answer',
    });
    printTimes(
      `query ${name}`,
      times[0],
      times[i + 1],
      peer.name,
      `${trips.length} trips; of the listed ones, found ${found(ours)}; peer ${found(peer)}`,
    );
  });
}

async function benchGrid(name) {
  const rows = read(`movingai/${name}.map`)
    .trim()
    .split(/\r?\n/)
    .slice(4)
    .map((row) => Array.from(row, (letter) => ('.GS'.includes(letter) ? 0 : 1)));
  const scenario = read(`movingai/${name}.map.scen`)
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(/\s+/).slice(4).map(Number));
  const queries = scenario.filter((_, i) => i % Math.ceil(scenario.length / 40) === 0);
  const grid = await GridSearch.create(rows);
  const find = ([x, y, toX, toY]) => grid.find([x, y], [toX, toY]);
  if (queries.some((query) => Math.abs(find(query).cost - query[4]) > 1e-3))
    throw new Error(`a wrong cost on ${name}`);
  const [ours] = fastestPass(queries, [find]);

  const options = {
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  };
  const peerGrid = new PF.Grid(rows);
  for (const [peerName, finder] of [
    ['pathfinding A*', new PF.AStarFinder(options)],
    ['pathfinding jump points', PF.JumpPointFinder(options)],
  ]) {
    const [copying, searching] = [[], []];
    for (const [x, y, toX, toY] of queries) {
      const start = cpuMilliseconds();
      const copy = peerGrid.clone();
      const copied = cpuMilliseconds();
      finder.findPath(x, y, toX, toY, copy);
      searching.push(1000 * (cpuMilliseconds() - copied));
      copying.push(1000 * (copied - start));
    }
    const whole = searching.map((time, i) => time + copying[i]);
    printTimes(`search ${name}`, ours, whole, peerName, 'with the copy of its grid that each search needs');
    printTimes(`search ${name}, peer's copy left out`, ours, searching, peerName);
  }
}

function benchSize() {
  const kilobytes = (path) =>
    gzipSync(readFileSync(new URL(`../../${path}`, import.meta.url)), { level: 9 }).length / 1000;
  const peer = kilobytes('node_modules/@recast-navigation/wasm/dist/recast-navigation.wasm.wasm');
  print({
    case: 'voxway.wasm (worlds), gzipped',
    unit: 'kB',
    ours: kilobytes('dist/voxway.wasm'),
    peer,
    peer_name: 'recast-navigation',
  });
  print({
    case: 'grid.wasm (searches, mesh and Life), gzipped',
    unit: 'kB',
    ours: kilobytes('dist/grid.wasm'),
    peer: null,
  });
}

benchSize();
if (existsSync(data)) {
  await init();
  await benchMesh('dungeon.obj');
  await benchMesh('institute.obj');
  await benchGrid('brc202d');
} else {
  console.error('Skipped the timings: the real files are not in ../shared/data.');
}
