// The largest circle that fits on a floor.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/plan_index.hpp"
#include "voxway/world.hpp"

namespace voxway {

struct Circle {
  Point centre;  ///< Along the model's own axes.
  double radius = 0;
};

/// The places where one agent's floor ends.
class WallIndex {
 public:
  WallIndex(const Surface& surface, Up up);

  /// The largest free circle whose centre is in a room, near one of some `seeds` that are on the floor.
  [[nodiscard]] Circle largest_circle(const Place& room, std::span<const Point> seeds) const;

 private:
  Up up_;
  std::vector<std::array<Point, 2>> walls_;  // With Y up.
  PlanIndex index_;
};

}  // namespace voxway
