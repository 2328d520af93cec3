/** The entities of an IFC file by the positions of their attributes, which IFC 2x3 and IFC4 share. */
import { Buffer } from 'buffer';
import type * as Ifc from 'web-ifc';

/** A reference (5), text (1), enumerator (3), real (4), integer (10) or typed value (2), as web-ifc parses it. */
interface Token {
  type: number;
  value: string | number | boolean | Attribute[];
}
export type Attribute = Token | null | undefined | Attribute[];

const REFERENCE = 5;
const ENUMERATOR = 3;

export const list = (attribute: Attribute): Attribute[] => (Array.isArray(attribute) ? attribute : []);
export const value = (attribute: Attribute): Token['value'] | undefined =>
  Array.isArray(attribute) ? undefined : attribute?.value;
export const number = (attribute: Attribute): number => Number(value(attribute) ?? 0);
export const numbers = (attribute: Attribute): number[] => list(attribute).map(number);
export function text(attribute: Attribute): string {
  const held = value(attribute);
  return typeof held === 'string' ? held.trim() : '';
}

/** As in a file. It knows references, enumerators and numbers. */
export function spell(attribute: Attribute): string {
  if (Array.isArray(attribute)) return `(${attribute.map(spell).join(',')})`;
  if (!attribute || Array.isArray(attribute.value)) return '$';
  if (typeof attribute.value === 'boolean') return attribute.value ? '.T.' : '.F.';
  if (attribute.type === ENUMERATOR) return `.${attribute.value}.`;
  return `${attribute.type === REFERENCE ? '#' : ''}${attribute.value}`;
}

export class Step {
  constructor(
    readonly api: Ifc.IfcAPI,
    readonly model: number,
  ) {}

  /** With their subtypes. */
  ofTypes(...types: number[]): number[] {
    return types.flatMap((type) => [...this.api.GetLineIDsWithType(this.model, type, true)]);
  }

  typeOf(id: number): number {
    return id ? (this.api.GetLineType(this.model, id) as number) : 0;
  }

  /** None for the id 0, which an unset reference gives. */
  attributes(id: number | Attribute): Attribute[] {
    const line = typeof id === 'number' ? id : number(id);
    if (!this.typeOf(line)) return [];
    return this.api.GetRawLineData(this.model, line).arguments as Attribute[];
  }

  /** Whether any attribute is this enumerator. Where a PredefinedType stands differs between the schemas. */
  has(id: number, enumerator: string): boolean {
    return this.attributes(id).some((one) => !Array.isArray(one) && one?.type === ENUMERATOR && one.value === enumerator);
  }
}

/** Calls `visit` with the bytes of each statement, and of each star outside texts and comments. */
function scan(bytes: Buffer, onStatement: (start: number, end: number) => void, onStar: (start: number, at: number) => void): void {
  const [QUOTE, STAR, SLASH, SEMICOLON] = Buffer.from("'*/;");
  for (let at = 0, start = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE || (byte === SLASH && bytes[at + 1] === STAR)) {
      const close = byte === QUOTE ? bytes.indexOf("'", at + 1) : bytes.indexOf('*/', at + 2);
      if (close < 0) return;
      at = byte === QUOTE ? close : close + 1;
      if (byte === SLASH && !bytes.subarray(start, at).includes('#')) start = at + 1;
    } else if (byte === STAR) {
      onStar(start, at);
    } else if (byte === SEMICOLON) {
      onStatement(start, at);
      start = at + 1;
    }
  }
}

/** Some exporters write `*` for `$`. web-ifc drops a star, which shifts the attributes after it. */
export function unsetStars(bytes: Buffer): void {
  const derives = /IFC(SIUNIT|GEOMETRICREPRESENTATIONSUBCONTEXT|ORIENTEDEDGE|MIRROREDPROFILEDEF)\s*\(/i;
  scan(bytes, () => undefined, (start, at) => {
    if (!derives.test(bytes.toString('latin1', start, Math.min(at, start + 100)))) bytes.write('$', at);
  });
}

/** STEP has escapes for all but ASCII. Some exporters write UTF-8 or Windows-1252 instead, which web-ifc garbles. */
export function escapeRawText(bytes: Buffer): Buffer {
  const pieces: Buffer[] = [];
  let copied = 0;
  for (let at = 0; at < bytes.length; at++) {
    let end = at;
    while ((bytes[end] ?? 0) >= 0x80) end++;
    if (end === at) continue;
    const raw = bytes.subarray(at, end);
    const unicode = new TextDecoder().decode(raw);
    const letters = unicode.includes('\uFFFD') ? new TextDecoder('windows-1252').decode(raw) : unicode;
    const units = Buffer.from(letters, 'utf16le').swap16().toString('hex').toUpperCase();
    pieces.push(bytes.subarray(copied, at), Buffer.from(units && `\\X2\\${units}\\X0\\`));
    copied = at = end;
  }
  return copied === 0 ? bytes : Buffer.concat([...pieces, bytes.subarray(copied)]);
}

/** The file with some entities replaced. A replacement starts after `#id=`, and may go on with new entities. */
export function replaceEntities(bytes: Buffer, replacements: Map<number, string>): Buffer {
  const pieces: Buffer[] = [];
  let copied = 0;
  scan(bytes, (start, end) => {
    const id = Number(/#(\d+)\s*=/.exec(bytes.toString('latin1', start, Math.min(end, start + 100)))?.[1]);
    const replacement = replacements.get(id);
    if (replacement === undefined) return;
    pieces.push(bytes.subarray(copied, start), Buffer.from(`\n#${id}=${replacement}`));
    copied = end;
  }, () => undefined);
  return Buffer.concat([...pieces, bytes.subarray(copied)]);
}
