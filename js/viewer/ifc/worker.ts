// Answers an IFC file with its model and warnings, or with the cause why there is none.
import { unzipSync } from 'three/addons/libs/fflate.module.js';
import { convert, startWebIfc } from '../../../src/io/building/ifc/convert.js';
import wasm from '../../../src/io/building/ifc/node_modules/web-ifc/web-ifc.wasm?url';
import { interpreted } from './model.js';

/** The header and the trailer are within this many bytes of the ends. */
const marginBytes = 4096;

function unzipped(bytes: Uint8Array): Uint8Array {
  const [first] = Object.values(unzipSync(bytes, { filter: ({ name }) => /\.ifc$/i.test(name) }));
  if (!first) throw new Error('the archive holds no .ifc file. Export the model as IFC text, not ifcXML');
  return first;
}

async function textOf(file: File): Promise<Uint8Array> {
  const stored = new Uint8Array(await file.arrayBuffer());
  const bytes = (await file.slice(0, 2).text()) === 'PK' ? unzipped(stored) : stored;
  const decoder = new TextDecoder();
  if (!decoder.decode(bytes.subarray(0, marginBytes)).includes('ISO-10303-21'))
    throw new Error('it does not start with "ISO-10303-21". Export the model as IFC text');
  if (!decoder.decode(bytes.subarray(-marginBytes)).includes('END-ISO-10303-21'))
    throw new Error('"END-ISO-10303-21" is missing. The file is cut short: get it again');
  return bytes;
}

onmessage = ({ data }: MessageEvent<File>) => {
  void textOf(data)
    .then(async (text) => convert(await startWebIfc(new URL(wasm, import.meta.url).href), text))
    .then((pieces) => interpreted(new Blob(pieces as BlobPart[])))
    .catch((error: unknown) => (error instanceof Error ? error.message : 'its text is damaged'))
    .then((reply) => postMessage(reply));
};
