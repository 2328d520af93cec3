// The obstacle that can be dragged about.
import {
  BoxGeometry,
  EdgesGeometry,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshStandardMaterial,
  Vector3,
} from 'three';
import type { Point, World } from 'voxway/three';

const size = [0.9, 1.1, 0.9] as const;

export class Crate extends Mesh {
  override readonly name = 'Obstacle';
  #placed: { world: World; id: number } | undefined;

  constructor() {
    super(
      new BoxGeometry(...size).translate(0, size[1] / 2, 0),
      new MeshStandardMaterial({ color: 0xf2a33c, roughness: 0.7 }),
    );
    this.add(new LineSegments(new EdgesGeometry(this.geometry), new LineBasicMaterial({ color: 0x7a4a0c })));
    this.visible = false;
  }

  /** It stays in the world while its storey is cut away. */
  showBelow(ceiling: number): void {
    this.traverse(({ layers }) => layers.set(this.position.y < ceiling ? 0 : 1));
  }

  /** Those of its triangles, where it stands. */
  corners(): Point[] {
    const positions = this.geometry.getAttribute('position');
    return Array.from(this.geometry.index!.array, (i) =>
      new Vector3().fromBufferAttribute(positions, i).add(this.position).toArray(),
    );
  }

  /** Puts it into a world, or moves it there. Without a point, it is taken out. */
  put(world: World, at: Vector3 | undefined): void {
    const id = this.#placed?.world === world ? this.#placed.id : undefined;
    this.visible = at !== undefined;
    if (at) this.position.copy(at);
    if (at && id === undefined) this.#placed = { world, id: world.add({ at, size, name: this.name }) };
    else if (at && id !== undefined) world.move(id, at);
    else if (id !== undefined) world.remove(id);
    if (!at) this.#placed = undefined;
  }
}
