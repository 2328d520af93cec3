// The other end of src/io/map/clipping.cpp: Clipper's port to JavaScript, for the readers in WebAssembly.
import ClipperLib, { type Path } from 'clipper-lib';
import type { MoreImports } from '../../../dist/instance.js';

const [subject, others, union, nonZero] = [0, 1, 1, 1];

function readLines(numbers: Iterator<number>): Path[] {
  const next = () => numbers.next().value as number;
  const list = <T>(item: () => T) => Array.from({ length: next() }, item);
  return list(() => list(() => ({ X: next(), Y: next() })));
}

/** As a list of polygons, each a list of rings. */
function clip(first: Path[], second: Path[], operation: number, winding: number): number[] {
  const [clipper, tree] = [new ClipperLib.Clipper(), new ClipperLib.PolyTree()];
  clipper.AddPaths(first, subject, true);
  clipper.AddPaths(second, others, true);
  clipper.Execute(operation, tree, winding, winding);
  const polygons: Path[][] = [];
  for (let node = tree.GetFirst(); node; node = node.GetNext()) {
    if (!node.IsHole()) polygons.push([node, ...node.Childs()].map((ring) => ring.Contour()));
  }
  const list = <T>(items: T[], item: (one: T) => number[]) => [items.length, ...items.flatMap(item)];
  return list(polygons, (rings) => list(rings, (ring) => list(ring, ({ X, Y }) => [X, Y])));
}

export const clipperImports: MoreImports = (bytes) => {
  let result: number[] = [];
  const numbersAt = (address: number, size: number) => {
    const { buffer, byteOffset } = bytes(address, 0);
    return new Float64Array(buffer, byteOffset, size);
  };
  return {
    env: {
      voxway_clip(address: number, size: number, operation: number, winding: number) {
        const numbers = numbersAt(address, size).values();
        return (result = clip(readLines(numbers), readLines(numbers), operation, winding)).length;
      },
      voxway_offset(address: number, size: number, distance: number, corners: number, ends: number) {
        const { etClosedPolygon, etClosedLine, etOpenButt, etOpenSquare } = ClipperLib.EndType;
        const [strip, paths] = [new ClipperLib.ClipperOffset(), [] as Path[]];
        const lines = readLines(numbersAt(address, size).values());
        // The port numbers its ends in another order.
        strip.AddPaths(lines, corners, [etClosedPolygon, etClosedLine, etOpenButt, etOpenSquare][ends]!);
        strip.Execute(paths, distance);
        return (result = clip(paths, [], union, nonZero)).length;
      },
      voxway_take_polygons: (address: number) => numbersAt(address, result.length).set(result),
    },
  };
};
