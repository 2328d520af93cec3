// Widths from wall to wall, as the navmesh alone shows them. Its walls are a radius from the true ones, and
// up to `corner_excess` more round a corner, so a width may come out that much too small.
#pragma once

#include "navmesh/walk.hpp"

namespace voxway::navmesh {

/// The least width through a position, or `least` if that is less.
double width_at(const NavMesh& navmesh, const Position& at, double least, WallFinder& walls);

/// The same for the bottlenecks that a straight line crosses, and that have an end in one of some boxes.
double width_along(const NavMesh& navmesh, const Position& from, Vec2 to, std::span<const Box> ends,
                   double least, WallFinder& walls);

}  // namespace voxway::navmesh
