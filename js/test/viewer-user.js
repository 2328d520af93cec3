/** What a person does in the viewer, and what they get. `current` gives the page. */
export function userOf(current) {
  const says = (pattern) => current().locator('#message', { hasText: pattern }).waitFor();
  const route = () => current().evaluate(() => viewer.scene().route);
  const path = () => current().evaluate(() => viewer.scene().path);
  const frame = () =>
    current().evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const openFile = (name, content) =>
    current().setInputFiles('[name=file]', {
      name,
      mimeType: 'application/octet-stream',
      buffer: Buffer.from(content),
    });

  /** Where a point of the scene is in the current(). */
  function pixelOf(point) {
    return current().evaluate((point) => {
      const { camera, canvas } = viewer.stage;
      camera.updateMatrixWorld();
      const { x, y } = camera.position.clone().fromArray(point).project(camera);
      const { left, top, width, height } = canvas.getBoundingClientRect();
      return [left + ((x + 1) / 2) * width, top + ((1 - y) / 2) * height];
    }, point);
  }

  const click = async (point) => current().mouse.click(...(await pixelOf(point)));

  async function drag(from, to) {
    await current().mouse.move(...(await pixelOf(from)));
    await current().mouse.down();
    await current().mouse.move(...(await pixelOf(to)), { steps: 2 });
    await current().mouse.up();
  }

  async function enter(name, text) {
    await current().locator(`[name=${name}]`).selectText();
    await current().keyboard.type(`${text}\n`);
  }

  return { enter, says, route, path, frame, openFile, pixelOf, click, drag };
}
