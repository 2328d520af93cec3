// A model whose size looks wrong. It is only drawn, since a bake of kilometres takes long and then fails.
import { Group } from 'three';
import type { Model } from 'voxway/three';
import { showFigures } from '../page.js';
import type { ViewerScene } from '../scene.js';
import { BuildingMesh } from './building-mesh.js';
import { Frame } from './frame.js';

export class UnbakedScene implements ViewerScene {
  readonly kind = 'unbaked';
  readonly root = new Group();
  readonly bounds;

  constructor(source: Model) {
    const mesh = new BuildingMesh(new Frame(source).model(source), [], new Set());
    this.root.add(mesh);
    this.bounds = mesh.bounds;
  }

  start(): void {
    showFigures();
  }

  address(): Record<string, string> {
    return {};
  }

  changed(): void {}

  update(): boolean {
    return false;
  }

  dispose(): void {}
}
