// Reads an IFC file.
import { convert, startWebIfc } from '../../../src/io/building/ifc/convert.js';
import wasm from '../../../src/io/building/ifc/node_modules/web-ifc/web-ifc.wasm?url';
import { answerFiles, unzipped } from '../reader-worker.js';
import { interpreted } from './model.js';

/** The header and the trailer are within this many bytes of the ends. */
const marginBytes = 4096;

function firstModel(bytes: Uint8Array): Uint8Array {
  const [first] = Object.values(unzipped(bytes, /\.ifc$/i));
  if (!first) throw new Error('the archive holds no .ifc file. Export the model as IFC text, not ifcXML');
  return first;
}

async function textOf(file: File): Promise<Uint8Array> {
  const stored = new Uint8Array(await file.arrayBuffer());
  const bytes = (await file.slice(0, 2).text()) === 'PK' ? firstModel(stored) : stored;
  const decoder = new TextDecoder();
  if (!decoder.decode(bytes.subarray(0, marginBytes)).includes('ISO-10303-21'))
    throw new Error('it does not start with "ISO-10303-21". Export the model as IFC text');
  if (!decoder.decode(bytes.subarray(-marginBytes)).includes('END-ISO-10303-21'))
    throw new Error('"END-ISO-10303-21" is missing. The file is cut short: get it again');
  return bytes;
}

answerFiles(async (file) => {
  const text = await textOf(file);
  const pieces = convert(await startWebIfc(new URL(wasm, import.meta.url).href), text);
  return interpreted(new Blob(pieces as BlobPart[]));
});
