/** As much of binary glTF as carries a building out of web-ifc. Matrices keep double precision. */
import { Buffer } from 'buffer';

export interface GlbNode {
  name?: string;
  extras?: { id: string };
  matrix?: number[];
  mesh?: number;
  children?: number[];
}

const FLOAT = 5126;
const UNSIGNED_INT = 5125;

function whole(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

export class Glb {
  private readonly nodes: GlbNode[] = [];
  private readonly meshes: object[] = [];
  private readonly accessors: object[] = [];
  private readonly bufferViews: object[] = [];
  private readonly data: Uint8Array[] = [];
  private byteLength = 0;

  addNode(node: GlbNode): number {
    return this.nodes.push(node) - 1;
  }

  addMesh(positions: Float32Array, indices: Uint32Array): number {
    const POSITION = this.addAccessor(positions, FLOAT, 3);
    const primitive = { attributes: { POSITION }, indices: this.addAccessor(indices, UNSIGNED_INT, 1) };
    return this.meshes.push({ primitives: [primitive] }) - 1;
  }

  /** The file, in pieces. Each scene is a list of nodes. */
  encode(scenes: number[][], extras: object): Uint8Array[] {
    const { nodes, meshes, accessors, bufferViews, byteLength } = this;
    const text = JSON.stringify({
      ...{ asset: { version: '2.0' }, scenes: scenes.map((roots) => ({ nodes: roots })), extras },
      ...{ nodes, meshes, accessors, bufferViews, buffers: [{ byteLength }] },
    });
    const json = Buffer.from(text + ' '.repeat(-Buffer.byteLength(text) & 3));
    return [
      ...[Buffer.from('glTF'), whole(2), whole(28 + json.length + byteLength)],
      ...[whole(json.length), Buffer.from('JSON'), json],
      ...[whole(byteLength), Buffer.from('BIN\0'), ...this.data],
    ];
  }

  private addAccessor(values: Float32Array | Uint32Array, componentType: number, width: 1 | 3): number {
    const { byteLength } = values;
    const bufferView = this.bufferViews.push({ buffer: 0, byteOffset: this.byteLength, byteLength }) - 1;
    this.data.push(new Uint8Array(values.buffer, values.byteOffset, byteLength));
    this.byteLength += byteLength;
    const type = width === 3 ? 'VEC3' : 'SCALAR';
    return this.accessors.push({ bufferView, componentType, type, count: values.length / width }) - 1;
  }
}
