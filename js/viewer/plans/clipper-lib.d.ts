// As much of the package as clipper.ts uses. It has no types of its own.
declare module 'clipper-lib' {
  export type Path = { X: number; Y: number }[];

  interface PolyNode {
    IsHole(): boolean;
    Contour(): Path;
    Childs(): PolyNode[];
    GetNext(): PolyNode | null;
  }

  interface PolyTree {
    GetFirst(): PolyNode | null;
  }

  const ClipperLib: {
    EndType: Record<'etClosedPolygon' | 'etClosedLine' | 'etOpenButt' | 'etOpenSquare', number>;
    PolyTree: new () => PolyTree;
    Clipper: new () => {
      AddPaths(paths: Path[], role: number, closed: boolean): void;
      Execute(operation: number, result: PolyTree, subjectWinding: number, clipWinding: number): void;
    };
    ClipperOffset: new () => {
      AddPaths(paths: Path[], corners: number, ends: number): void;
      Execute(result: Path[], distance: number): void;
    };
  };
  export default ClipperLib;
}
