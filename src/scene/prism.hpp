// The shape of a live obstacle.
#pragma once

#include <vector>

#include "geometry/polygon.hpp"
#include "scene/scene.hpp"

namespace voxway {

/// An upright solid over a convex outline.
struct Prism {
  std::vector<Vec2> outline;
  Box bounds;
  const Triangle* triangle = nullptr;  ///< One of its own, by which it is named.

  /// Whether it is in the way of a body of this height with no width.
  [[nodiscard]] bool blocks(Point feet, double height) const {
    return bounds.overlaps({feet, feet + Point{0, height, 0}}) &&
           !shares_inside(outline, plan(feet), plan(feet)).empty();
  }
};

}  // namespace voxway
