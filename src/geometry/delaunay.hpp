// Makes a triangulation as small as its walls allow, and Delaunay.
#pragma once

#include "geometry/triangulation.hpp"

namespace voxway {

/// How far a simplified rim may be from the true one, in metres.
struct RimTolerance {
  double plan = 0;
  double height = 0;
};

/// Removes every vertex that is not on a rim, and those on a rim that is straight without them.
/// The result is welded, compact and Delaunay.
void simplify(Triangulation& mesh, RimTolerance tolerance);

/// Flips edges until no triangle's circumcircle holds a corner of its neighbours (Lawson, 1977). It starts
/// from `triangles`: the edges of all others must be as they should be.
void make_delaunay(Triangulation& mesh, std::span<const std::int32_t> triangles);

}  // namespace voxway
