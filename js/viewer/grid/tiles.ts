// Coloured squares on the floors of cells.
import { type Color, InstancedMesh, Matrix4, MeshBasicMaterial, PlaneGeometry } from 'three';
import type { Cell } from 'voxway/three';

export class Tiles extends InstancedMesh {
  /** `lift` orders several layers of tiles above the floor. */
  constructor(capacity: number, side: number, lift: number) {
    super(
      new PlaneGeometry(side, side).rotateX(-Math.PI / 2).translate(0.5, lift, 0.5),
      new MeshBasicMaterial({ transparent: true, opacity: 0.6, depthWrite: false }),
      capacity,
    );
    this.frustumCulled = false;
    this.visible = false;
  }

  show(tiles: readonly { cell: Cell; color: Color }[]): void {
    const matrix = new Matrix4();
    this.count = Math.min(tiles.length, this.instanceMatrix.count);
    this.visible = this.count > 0;
    tiles.slice(0, this.count).forEach(({ cell: [x, y, z], color }, i) => {
      this.setMatrixAt(i, matrix.makeTranslation(x, z, y));
      this.setColorAt(i, color);
    });
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }
}
