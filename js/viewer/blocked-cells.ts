import { Group, Vector3 } from 'three';
import { BlockedOverlay, type OverlayOptions, type Plan, type World } from 'voxway/three';
import { label } from './labels.js';

/** The overlay of blocked cells, with its axes and first cell named. `extent` is the model's longer side. */
export class BlockedCells extends Group {
  readonly #overlay: BlockedOverlay;

  constructor(source: World | Plan, options: OverlayOptions, extent: number, rowAxis = '+Z') {
    super();
    this.#overlay = new BlockedOverlay(source, options);
    const reach = 0.29 * extent;
    this.#overlay.add(
      label('cell (0, 0)', new Vector3(0.03 * extent, 0, -0.03 * extent)),
      label('+X: columns', new Vector3(reach, 0, -0.02 * extent)),
      label(`${rowAxis}: rows`, new Vector3(0, 0, reach)),
    );
    this.add(this.#overlay);
  }

  update(options: OverlayOptions): void {
    this.#overlay.update(options);
  }
}
