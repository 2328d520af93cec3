// Jointed people. One skeleton is posed for each in turn, and each body part is drawn for all of them at once.
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  CircleGeometry,
  Color,
  Group,
  InstancedMesh,
  type Material,
  MeshBasicMaterial,
  MeshStandardMaterial,
  Object3D,
  SphereGeometry,
} from 'three';

export interface Pose {
  /** Metres walked, which sets the phase of the stride. */
  distance: number;
  /** 0 stands still and 1 walks. */
  stride: number;
  /** 0 on the level and 1 on stairs, where the knees lift. */
  climb: number;
  seated?: boolean;
}

/** Metres for two steps. */
const strideLength = 1.35;
const hipHeight = 0.93;

const wardrobe = {
  skin: [0xe0ac86, 0x8d5a3c, 0xf1c9a5, 0xb57e56, 0x5f3d2a],
  hair: [0x3a2a20, 0x17140f, 0xa8793c, 0x8a8a8a],
  shirt: [0xff7a1a, 0x2a9d8f, 0x7b61c9, 0xe9c046, 0x4a90d9, 0xd9567a, 0x6aa84f],
  trousers: [0x27344d, 0x4a4f59, 0x6b5b47],
  shoes: [0x1a1c22, 0xf0f0f0],
};

function joint(parent: Object3D, x: number, y: number): Object3D {
  const child = new Object3D();
  parent.add(child);
  child.position.set(x, y, 0);
  return child;
}

export class Figures extends Group {
  readonly #feet = new Object3D();
  readonly #hips = joint(this.#feet, 0, hipHeight);
  readonly #sides = [-1, 1].map((side) => {
    const [hip, shoulder] = [joint(this.#hips, 0.095 * side, 0), joint(this.#hips, 0.225 * side, 0.5)];
    return { side, hip, shoulder, knee: joint(hip, 0, -0.44), elbow: joint(shoulder, 0, -0.29) };
  });
  readonly #parts: { mesh: InstancedMesh; joint: Object3D }[] = [];

  /** `sides` is the number of faces round a limb. */
  constructor(
    private readonly capacity: number,
    sides: number,
  ) {
    super();
    const limb = (radius: number, length: number) =>
      new CapsuleGeometry(radius, length, Math.ceil(sides / 5), sides).translate(0, -length / 2, 0);
    const cloth = new MeshStandardMaterial({ roughness: 0.8 });
    const hips = this.#hips;
    this.#addPart(hips, limb(0.18, 0.27).scale(1, 1, 0.66).translate(0, 0.41, 0), cloth, wardrobe.shirt);
    this.#addPart(
      hips,
      limb(0.168, 0.02).scale(1, 0.8, 0.68).translate(0, 0.02, 0),
      cloth,
      wardrobe.trousers,
    );
    this.#addPart(hips, limb(0.105, 0.04).translate(0, 0.74, 0.01), cloth, wardrobe.skin);
    const hair = new SphereGeometry(0.115, sides, 4, 0, 2 * Math.PI, 0, 0.55 * Math.PI);
    this.#addPart(hips, hair.rotateX(-0.5).translate(0, 0.74, 0), cloth, wardrobe.hair);
    for (const { hip, knee, shoulder, elbow } of this.#sides) {
      this.#addPart(hip, limb(0.08, 0.44), cloth, wardrobe.trousers);
      this.#addPart(knee, limb(0.062, 0.38), cloth, wardrobe.trousers);
      this.#addPart(knee, new BoxGeometry(0.1, 0.07, 0.25).translate(0, -0.455, 0.05), cloth, wardrobe.shoes);
      this.#addPart(shoulder, limb(0.054, 0.27), cloth, wardrobe.shirt);
      this.#addPart(elbow, limb(0.042, 0.29), cloth, wardrobe.skin);
    }
    const shade = new MeshBasicMaterial({ transparent: true, opacity: 0.2, depthWrite: false });
    this.#addPart(
      this.#feet,
      new CircleGeometry(0.3, 2 * sides).rotateX(-Math.PI / 2).translate(0, 0.03, 0),
      shade,
      [0],
    );
  }

  /** Poses figure `index` where `at` stands. Call `commit` after the last. */
  pose(index: number, at: Object3D, pose: Pose): void {
    this.#feet.position.copy(at.position);
    this.#feet.quaternion.copy(at.quaternion);
    this.#feet.scale.copy(at.scale);
    if (pose.seated) this.#sit(pose);
    else this.#walk(pose);
    this.#feet.updateMatrixWorld();
    for (const { mesh, joint } of this.#parts) mesh.setMatrixAt(index, joint.matrixWorld);
  }

  /** Shows the first `count` figures. */
  commit(count: number): void {
    this.visible = count > 0;
    for (const { mesh } of this.#parts) {
      mesh.count = count;
      mesh.instanceMatrix.needsUpdate = true;
    }
  }

  // A negative turn about X swings a limb forward.
  #walk({ distance, stride, climb }: Pose): void {
    const phase = (2 * Math.PI * distance) / strideLength;
    this.#hips.position.y = hipHeight - 0.05 * stride * Math.sin(phase) ** 2;
    this.#hips.rotation.x = stride * (0.04 + 0.14 * climb);
    for (const { side, hip, knee, shoulder, elbow } of this.#sides) {
      const swing = side * stride * Math.sin(phase);
      const lift = stride * Math.max(0, side * Math.cos(phase));
      hip.rotation.x = -0.45 * swing - (0.2 + 0.6 * climb) * lift - 0.25 * climb * stride;
      knee.rotation.x = (0.85 + 0.5 * climb) * lift + (0.08 + 0.25 * climb) * stride;
      shoulder.rotation.x = 0.5 * swing;
      elbow.rotation.x = -0.15 - 0.3 * stride + 0.25 * swing;
    }
  }

  #sit({ distance, stride }: Pose): void {
    const push = stride * Math.sin((2 * Math.PI * distance) / strideLength);
    this.#hips.position.y = 0.6;
    this.#hips.rotation.x = 0;
    for (const { hip, knee, shoulder, elbow } of this.#sides) {
      hip.rotation.x = -Math.PI / 2;
      knee.rotation.x = Math.PI / 2;
      shoulder.rotation.x = 0.4 + 0.35 * push;
      elbow.rotation.x = -0.8;
    }
  }

  #addPart(joint: Object3D, geometry: BufferGeometry, material: Material, colors: number[]): void {
    const mesh = new InstancedMesh(geometry, material, this.capacity);
    for (let i = 0; i < this.capacity; i++) mesh.setColorAt(i, new Color(colors[i % colors.length]));
    mesh.frustumCulled = false;
    this.#parts.push({ mesh, joint });
    this.add(mesh);
  }
}
