// A disc that moves along a line until it meets a wall, and one that slides on from there.
#pragma once

#include "navmesh/location.hpp"

namespace voxway {

struct Impact {
  double share = 1;  ///< Of the way.
  Vec2 normal = {};  ///< Out of the wall. Zero if none was met.

  [[nodiscard]] bool any() const { return normal != Vec2{}; }
};

/// The first wall that a disc would enter. One that it touches, and moves along or away from, does not count.
Impact sweep(const NavMesh& navmesh, const Location& from, Vec2 to, double radius);

/// Where a disc ends that loses the part of its move that is into each wall.
Location slide(const NavMesh& navmesh, Location from, Vec2 to, double radius);

}  // namespace voxway
