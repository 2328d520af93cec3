// A grid's solid cells as one mesh. Columns run along X, rows along Z and slices up Y.
import { BufferAttribute, BufferGeometry, type Color, Mesh, MeshStandardMaterial } from 'three';
import { type Cell, mesh } from 'voxway/three';

export class Cubes extends Mesh {
  #latest = 0;

  constructor() {
    super(new BufferGeometry(), new MeshStandardMaterial({ vertexColors: true, roughness: 0.85 }));
    this.castShadow = this.receiveShadow = true;
    // Swapping two axes is a turn and a mirror.
    this.rotation.x = -Math.PI / 2;
    this.scale.y = -1;
  }

  /** Shows the slices up to `top`, each in its own colour. */
  async show(
    [width, depth]: Readonly<Cell>,
    solid: ArrayLike<number>,
    top: number,
    colorOf: (slice: number) => Color,
  ): Promise<void> {
    const request = ++this.#latest;
    const area = width * depth;
    // As materials, slice numbers keep the mesher from merging faces across slices.
    const values = new Uint8Array(area * (top + 1)).map((_, i) =>
      solid[i] ? 1 + (Math.floor(i / area) % 255) : 0,
    );
    const { positions, normals, materials, indices } = await mesh(
      { size: [width, depth, top + 1], values },
      { greedy: true },
    );
    if (request !== this.#latest) return;
    const palette = Array.from({ length: top + 1 }, (_, slice) => colorOf(slice));
    const colors = new Float32Array(positions.length);
    materials.forEach((material, i) => palette[material - 1]!.toArray(colors, 3 * i));
    this.geometry.dispose();
    this.geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setAttribute('normal', new BufferAttribute(normals, 3))
      .setAttribute('color', new BufferAttribute(colors, 3))
      .setIndex(new BufferAttribute(indices, 1));
  }
}
