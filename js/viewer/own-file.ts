// The user's own model, and the controls that put its up axis and its unit right.
import { Box3, Vector3 } from 'three';
import type { Model, Up } from 'voxway/three';
import { formatPoint, parsePoint } from './address.js';
import { element, number, set, text } from './page.js';

/** Metres. A model that is this high is more likely in centimetres. */
const suspectHeight = 199;
/** Metres. One that is this wide is more likely in millimetres. */
const suspectWidth = 5000;
/** Metres to a pixel of a plan, until the user says otherwise. */
const usualPixel = 0.025;

function sideWarning({ vertices = [], triangles = [], up }: Model, size: Vector3): string {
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
  return facing[other] > facing.x && facing[other] > margin * facing[own]
    ? `The model seems to lie on its side. Try ${other.toUpperCase()} under Up.`
    : '';
}

function sizeWarning(size: Vector3, up: Up): string {
  const width = Math.max(...size);
  if (size[up] < suspectHeight && width < suspectWidth) return '';
  const extent = size[up] < suspectHeight ? `${width.toFixed(0)} m across` : `${size[up].toFixed(0)} m high`;
  return `The model is ${extent}. If it is in centimetres, put 0.01 under Unit; in millimetres, 0.001.`;
}

export class OwnFile {
  readonly up: Up;
  /** Metres to a unit or pixel of the file. */
  readonly unit: number;
  /** Metres. A plan's strokes that are thinner are left out. */
  readonly thin: number | undefined;
  readonly model: Model;
  readonly warning: string;
  /** Whether the user has given the unit. */
  readonly hasUnit: boolean;
  /** Its size is so unlikely that it is not baked until the user has given the unit. */
  readonly waitsForUnit: boolean;
  /** It is a picture, so its lengths mean nothing until the user has given the unit. */
  readonly isUnscaled: boolean;

  constructor(source: Model, address: URLSearchParams) {
    const { vertices = [], plans } = source;
    const unit = Number(address.get('unit'));
    this.hasUnit = unit > 0 && unit < Infinity;
    this.unit = this.hasUnit ? unit : plans ? usualPixel : 1;
    this.up = address.get('up') === 'z' && !plans ? 'z' : 'y';
    const thin = Number(address.get('thin'));
    this.thin = plans && thin > 0 && thin < Infinity ? thin : undefined;
    this.model = {
      ...source,
      up: this.up,
      vertices: Float64Array.from(vertices, (value) => value * this.unit),
      plans: plans?.map((plan) => ({ ...plan, pixel: this.unit, thin: this.thin })),
    };
    const size = new Box3().setFromArray(this.model.vertices!).getSize(new Vector3());
    const tooLarge = sizeWarning(size, this.up);
    this.waitsForUnit = tooLarge !== '' && !this.hasUnit;
    this.isUnscaled = plans !== undefined && !this.hasUnit;
    this.warning = this.isUnscaled
      ? 'A picture has no scale. Click two points on the floor, and put their distance under Apart.'
      : sideWarning(this.model, size) || tooLarge;
  }

  /**
   * The address after a change to the control `name`. `apart` is the distance that the markers have now. They keep
   * their places on the model, unless it is turned.
   */
  adjusted(name: string, address: URLSearchParams, apart: number | undefined): URLSearchParams {
    const asked = name === 'apart' ? (this.unit * number('apart')) / (apart ?? NaN) : number('unit');
    const isGiven = (name === 'apart' || name === 'unit') && asked > 0 && asked < Infinity;
    const unit = isGiven ? Number(asked.toPrecision(6)) : this.unit;
    const fields = new URLSearchParams(address);
    if (isGiven) fields.set('unit', String(unit));
    fields.set('up', text('up'));
    fields.delete('thin');
    if (number('thin') > 0) fields.set('thin', String(number('thin')));
    for (const field of ['from', 'to', 'crate']) {
      const point = parsePoint(fields.get(field));
      if (name === 'up') fields.delete(field);
      else if (point) fields.set(field, formatPoint(point.map((value) => (value * unit) / this.unit)));
    }
    return fields;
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
