// Makes a triangulation as small as its walls allow, and Delaunay.
#pragma once

#include "geometry/triangulation.hpp"

namespace voxway {

/// How far a simplified boundary may be from the true one, in metres.
struct BoundaryTolerance {
  double plan = 0;
  double height = 0;
};

/// Removes every vertex that is not on a boundary, and those on a boundary that is straight without them.
/// The result is welded, compact and Delaunay.
void simplify(Triangulation& mesh, BoundaryTolerance tolerance);

/// Whether an edge is a boundary, or its two triangles keep out of each other's circumcircles.
bool is_delaunay(const Triangulation& mesh, std::int32_t edge);

/// Flips edges until no triangle's circumcircle holds a corner of its neighbours (Lawson, 1977). It starts
/// from `triangles`: the edges of all others must be as they should be.
void make_delaunay(Triangulation& mesh, std::span<const std::int32_t> triangles);

}  // namespace voxway
