// Runs each JavaScript example of the manual, with a small room as the reader's own three.js page.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Object3D, PerspectiveCamera } from 'three';
import { doorway, root } from './support.js';

function readersPage() {
  const camera = new PerspectiveCamera();
  camera.position.set(6, 8, 2);
  camera.lookAt(6, 0, 2);
  camera.updateMatrixWorld();
  const click = { offsetX: 50, offsetY: 50, target: { clientWidth: 100, clientHeight: 100 } };
  const renderer = {
    render() {},
    setAnimationLoop: (frame) => frame(),
    domElement: { addEventListener: (_, listen) => listen(click) },
  };
  return { scene: doorway(), avatar: new Object3D().translateX(1).translateZ(1), camera, renderer };
}

for (const page of ['README.md', 'docs/javascript.md'].filter((name) => existsSync(join(root, name)))) {
  [...readFileSync(join(root, page), 'utf8').matchAll(/^```js\n(.*?)^```/gms)].forEach(([, example], i) => {
    test(`example ${i + 1} of ${page}`, async (context) => {
      context.mock.method(console, 'log', () => {});
      Object.assign(globalThis, readersPage());
      const code = example.replaceAll(/from '(.*)'/g, (_, name) => `from '${import.meta.resolve(name)}'`);
      await import(`data:text/javascript,${encodeURIComponent(`${code}// ${page}`)}`);
      if (/new Route/.test(example))
        assert.ok(globalThis.scene.children.some((child) => child.drawn?.visible));
    });
  });
}
