// How many people stand on each square metre.
import { Color, InstancedMesh, Matrix4, MeshBasicMaterial, PlaneGeometry } from 'three';

/** People to the square metre at which a square is red. */
const packed = 5;

export class DensityMap extends InstancedMesh {
  constructor(capacity: number) {
    super(
      new PlaneGeometry().rotateX(-Math.PI / 2),
      new MeshBasicMaterial({ transparent: true, opacity: 0.6, depthWrite: false }),
      capacity,
    );
    this.setColorAt(0, new Color());
    this.frustumCulled = false;
    this.count = 0;
  }

  /** `poses` are those of a crowd. */
  show(poses: ArrayLike<number>, ceiling: number): void {
    const squares = new Map<string, { x: number; y: number; z: number; count: number }>();
    for (let at = 0; at < poses.length; at += 7) {
      const [x, y, z] = [Math.floor(poses[at]!), poses[at + 1]!, Math.floor(poses[at + 2]!)];
      if (!poses[at + 6] || y > ceiling) continue;
      const key = `${x} ${Math.round(y / 2)} ${z}`;
      squares.set(key, { x, y, z, count: (squares.get(key)?.count ?? 0) + 1 });
    }
    const [matrix, color] = [new Matrix4(), new Color()];
    [...squares.values()].forEach(({ x, y, z, count }, i) => {
      this.setMatrixAt(i, matrix.makeTranslation(x + 0.5, y + 0.025, z + 0.5));
      this.setColorAt(i, color.setHSL(0.4 * Math.max(1 - count / packed, 0), 0.9, 0.45));
    });
    this.count = squares.size;
    this.instanceMatrix.needsUpdate = this.instanceColor!.needsUpdate = true;
  }
}
