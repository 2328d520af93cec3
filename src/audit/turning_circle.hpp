// The largest circle that fits on a room's floor.
#pragma once

#include "audit/walks.hpp"

namespace voxway::auditing {

struct Circle {
  Point centre;  ///< Along the model's own axes.
  double radius = 0;
};

/// The largest free circle whose centre is in a room, near one of some `seeds`. `floor` is for an agent of no
/// width.
Circle largest_circle(const Place& room, Walks::Samples seeds, Query& floor, Up up);

}  // namespace voxway::auditing
