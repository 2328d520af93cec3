// The user's own model, and the controls that put its up axis and its unit right.
import { Box3, Vector3 } from 'three';
import type { Model, Up } from 'voxway/three';
import { element, number, set, text } from './page.js';

/** Metres. A model that is this high is more likely in centimetres. */
const suspectHeight = 199;
/** Metres to a pixel of a plan, until the user says otherwise. */
const usualPixel = 0.025;

function warningFor({ vertices = [], triangles = [], up }: Model): string {
  const box = new Box3().setFromArray(vertices);
  const size = box.getSize(new Vector3());
  const facing = new Vector3();
  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
  for (let i = 0; i < triangles.length; i += 3) {
    a.fromArray(vertices, 3 * triangles[i]!);
    b.fromArray(vertices, 3 * triangles[i + 1]!).sub(a);
    b.cross(c.fromArray(vertices, 3 * triangles[i + 2]!).sub(a));
    facing.add(b.max(c.copy(b).negate()));
  }
  const [own, other] = up === 'z' ? (['z', 'y'] as const) : (['y', 'z'] as const);
  const margin = size[other] < size[own] ? 1.15 : 2;
  if (facing[other] > facing.x && facing[other] > margin * facing[own])
    return `The model seems to lie on its side. Try ${other.toUpperCase()} under Up.`;
  return size[own] < suspectHeight
    ? ''
    : `The model is ${size[own].toFixed(0)} m high. If it is in centimetres, put 0.01 under Unit; in millimetres, 0.001.`;
}

export class OwnFile {
  readonly up: Up;
  /** Metres to a unit or pixel of the file. */
  readonly unit: number;
  /** Metres. A plan's strokes that are thinner are left out. */
  readonly thin: number | undefined;
  readonly model: Model;
  readonly warning: string;

  constructor(source: Model, address: URLSearchParams) {
    const { vertices = [], plans } = source;
    const unit = Number(address.get('unit'));
    this.unit = unit > 0 && unit < Infinity ? unit : plans ? usualPixel : 1;
    this.up = address.get('up') === 'z' && !plans ? 'z' : 'y';
    const thin = Number(address.get('thin'));
    this.thin = plans && thin > 0 && thin < Infinity ? thin : undefined;
    this.model = {
      ...source,
      up: this.up,
      vertices: Float64Array.from(vertices, (value) => value * this.unit),
      plans: plans?.map((plan) => ({ ...plan, pixel: this.unit, thin: this.thin })),
    };
    const unscaled = plans && !address.has('unit');
    this.warning = unscaled
      ? 'A picture has no scale. Click two points on the floor, and put their distance under Apart.'
      : warningFor(this.model);
  }

  /** What the controls ask for. `apart` is the distance that the markers have now. */
  static chosen(apart: number | undefined): Record<string, string> {
    const factor = apart && number('apart') > 0 ? number('apart') / apart : 1;
    const unit = String(Number((number('unit') * factor).toPrecision(6)));
    return { up: text('up'), unit, ...(number('thin') > 0 && { thin: String(number('thin')) }) };
  }

  static show(file: OwnFile | undefined): void {
    element('adjust').hidden = !file;
    element('warning').textContent = file?.warning ?? '';
    set('up', file?.up ?? 'y');
    set('unit', file?.unit ?? 1);
    set('apart', '');
    set('thin', file?.thin ?? '');
    element('strokes').hidden = !file?.model.plans;
  }
}
