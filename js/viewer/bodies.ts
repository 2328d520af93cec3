// What travels the route for each preset, apart from people. Each stands on its origin and faces +Z.
import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshStandardMaterial,
  TorusGeometry,
} from 'three';

const [dark, steel, orange] = [0x232a36, 0xaab3c0, 0xff7a1a];

function solid(color: number, ...geometries: BufferGeometry[]): Mesh[] {
  const material = new MeshStandardMaterial({ color, roughness: 0.5 });
  return geometries.map((geometry) => new Mesh(geometry, material));
}

const box = (width: number, height: number, depth: number, y: number, z = 0) =>
  new BoxGeometry(width, height, depth).translate(0, y, z);
const wheel = (radius: number, x: number, z: number) =>
  new TorusGeometry(radius - 0.025, 0.025, 8, 24).rotateY(Math.PI / 2).translate(x, radius, z);
const corners = [
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
] as const;

export function wheelchair(): Group {
  return new Group().add(
    ...solid(dark, box(0.46, 0.05, 0.46, 0.49, 0.1), box(0.46, 0.45, 0.04, 0.76, -0.15)),
    ...solid(
      dark,
      wheel(0.31, -0.3, -0.03),
      wheel(0.31, 0.3, -0.03),
      wheel(0.08, -0.22, 0.36),
      wheel(0.08, 0.22, 0.36),
    ),
    ...solid(steel, box(0.6, 0.03, 0.03, 0.31, -0.03), box(0.44, 0.02, 0.2, 0.1, 0.46)),
  );
}

export function cart(): Group {
  return new Group().add(
    ...solid(orange, box(0.62, 0.22, 0.8, 0.2)),
    ...solid(
      dark,
      ...corners.map(([x, z]) => wheel(0.1, 0.32 * x, 0.27 * z)),
      box(0.4, 0.07, 0.02, 0.22, 0.4),
    ),
    ...solid(0xc9a06a, box(0.52, 0.4, 0.66, 0.51), box(0.4, 0.29, 0.42, 0.855, -0.06)),
  );
}

export function bed(): Group {
  const castors = corners.map(([x, z]) => wheel(0.08, 0.38 * x, 0.85 * z));
  return new Group().add(
    ...solid(
      steel,
      box(0.9, 0.08, 2, 0.4),
      box(0.9, 0.7, 0.04, 0.55, -0.98),
      box(0.9, 0.55, 0.04, 0.47, 0.98),
    ),
    ...solid(0xffffff, box(0.84, 0.16, 1.9, 0.52), box(0.5, 0.1, 0.3, 0.65, -0.72)),
    ...solid(orange, box(0.86, 0.1, 1.3, 0.57, 0.29)),
    ...solid(dark, ...castors),
  );
}

/** Its origin is its centre. */
export function drone(): Group {
  const rotor = (x: number, z: number) =>
    new TorusGeometry(0.085, 0.012, 6, 20).rotateX(Math.PI / 2).translate(0.12 * x, 0.03, 0.12 * z);
  return new Group().add(
    ...solid(orange, new CylinderGeometry(0.06, 0.08, 0.08, 16)),
    ...solid(
      dark,
      ...corners.map(([x, z]) => rotor(x, z)),
      ...[-1, 1].map((turn) => box(0.02, 0.02, 0.36, 0.02).rotateY((turn * Math.PI) / 4)),
    ),
  );
}

export function liftCar(): Group {
  const glass = new Mesh(
    box(1.3, 2.1, 1.3, 1.05),
    new MeshStandardMaterial({ color: 0x6fb1ff, transparent: true, opacity: 0.25, depthWrite: false }),
  );
  return new Group().add(glass, ...solid(steel, box(1.3, 0.06, 1.3, -0.03)));
}
