// A disc that moves along a line until it meets a wall, and one that slides on from there.
#pragma once

#include "clearance/floor_point.hpp"

namespace voxway {

struct Impact {
  double share = 1;  ///< Of the way.
  Vec2 normal = {};  ///< Out of the wall. Zero if none was met.

  [[nodiscard]] bool any() const { return normal != Vec2{}; }
};

/// The first wall that a disc would enter. One that it touches, and moves along or away from, does not count.
Impact sweep(const clearance::ClearanceMesh& clearance, const clearance::FloorPoint& from, Vec2 to,
             double radius);

/// Where a disc ends that loses the part of its move that is into each wall.
clearance::FloorPoint slide(const clearance::ClearanceMesh& clearance, clearance::FloorPoint from, Vec2 to,
                            double radius);

}  // namespace voxway
