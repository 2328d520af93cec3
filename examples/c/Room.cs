// The C interface as Unity calls it, with the library in Assets/Plugins. It prints:
//   8.0 m, and 8.5 m round the crate
//   there is no obstacle 99. It may have been removed
using System;
using System.Runtime.InteropServices;

struct Vector3 {
  public float x, y, z;
  public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
}

static class Voxway {
  const string Library = "voxway_c";

  public struct Point {
    public double x, y, z;
    public static implicit operator Point(Vector3 v) => new Point { x = v.x, y = v.y, z = v.z };
  }

  [StructLayout(LayoutKind.Sequential, Size = 88)]
  public struct Location { public Point at; }

  public struct Mesh {
    public IntPtr vertices, indices, name;
    public uint vertexCount, triangleCount, stride;
  }

  public struct Route {
    public double length, cost, narrowest, headroom;
    public uint pointCount, rideCount;
    public int status;
  }

  public struct Obstacle {
    public Point at, size;
    public double yaw;
    public IntPtr name, mesh;
    public int isCylinder;
  }

  [DllImport(Library)] static extern IntPtr voxway_message();
  [DllImport(Library)] static extern int voxway_bake(ref Mesh meshes, UIntPtr count, IntPtr options, out IntPtr world);
  [DllImport(Library)] public static extern void voxway_world_free(IntPtr world);
  [DllImport(Library)] public static extern int voxway_world_add(IntPtr world, ref Obstacle obstacle, out uint id);
  [DllImport(Library)] public static extern int voxway_world_remove(IntPtr world, uint id);
  [DllImport(Library)] public static extern int voxway_query_create(IntPtr world, IntPtr options, out IntPtr query);
  [DllImport(Library)] public static extern void voxway_query_free(IntPtr query);
  [DllImport(Library)] public static extern int voxway_query_route(
      IntPtr query, ref Location from, ref Location to, [Out] Point[] points, UIntPtr capacity, out Route route);

  public static void Check(int code) {
    if (code != 0) throw new InvalidOperationException(Marshal.PtrToStringUTF8(voxway_message()));
  }

  // Takes the `vertices` and `triangles` of a UnityEngine.Mesh.
  public static IntPtr Bake(Vector3[] vertices, int[] triangles) {
    GCHandle pinnedVertices = GCHandle.Alloc(vertices, GCHandleType.Pinned);
    GCHandle pinnedTriangles = GCHandle.Alloc(triangles, GCHandleType.Pinned);
    var mesh = new Mesh {
      vertices = pinnedVertices.AddrOfPinnedObject(), indices = pinnedTriangles.AddrOfPinnedObject(),
      vertexCount = (uint)vertices.Length, triangleCount = (uint)triangles.Length / 3
    };
    IntPtr world;
    int code = voxway_bake(ref mesh, (UIntPtr)1, IntPtr.Zero, out world);
    pinnedVertices.Free();
    pinnedTriangles.Free();
    Check(code);
    return world;
  }
}

static class Room {
  static void Main() {
    Vector3[] corners = { new Vector3(0, 0, 0), new Vector3(10, 0, 0), new Vector3(10, 0, 6), new Vector3(0, 0, 6) };
    IntPtr world = Voxway.Bake(corners, new[] { 0, 2, 1, 0, 3, 2 }), query;
    Voxway.Check(Voxway.voxway_query_create(world, IntPtr.Zero, out query));

    var from = new Voxway.Location { at = new Vector3(1, 0, 3) };
    var to = new Voxway.Location { at = new Vector3(9, 0, 3) };
    var points = new Voxway.Point[256];
    Voxway.Route straight, round;
    Voxway.Check(Voxway.voxway_query_route(query, ref from, ref to, points, (UIntPtr)points.Length, out straight));

    var crate = new Voxway.Obstacle { at = new Vector3(5, 0, 3), size = new Vector3(2, 1, 2) };
    uint id;
    Voxway.Check(Voxway.voxway_world_add(world, ref crate, out id));
    Voxway.Check(Voxway.voxway_query_route(query, ref from, ref to, points, (UIntPtr)points.Length, out round));
    Console.WriteLine(FormattableString.Invariant($"{straight.length:F1} m, and {round.length:F1} m round the crate"));

    try {
      Voxway.Check(Voxway.voxway_world_remove(world, 99));
    } catch (InvalidOperationException error) {
      Console.WriteLine(error.Message);
    }
    Voxway.voxway_query_free(query);
    Voxway.voxway_world_free(world);
  }
}
