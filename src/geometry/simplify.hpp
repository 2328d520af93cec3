// Makes a triangulation as small as its walls allow.
#pragma once

#include "geometry/triangulation.hpp"

namespace voxway {

/// In metres.
struct BoundaryTolerance {
  double plan = 0;  ///< How far a simplified boundary may be from the true one.
  double height = 0;
  double edge = 0;  ///< An edge no longer than this becomes a point.
};

/// Removes every vertex that is not on a boundary, and those on a boundary that is straight without them.
/// The result is welded, compact and Delaunay.
void simplify(Triangulation& mesh, BoundaryTolerance tolerance);

}  // namespace voxway
