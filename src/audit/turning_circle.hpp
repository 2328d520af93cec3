// The largest circle that fits on a room's floor.
#pragma once

#include "audit/walks.hpp"

namespace voxway::auditing {

struct Circle {
  Point centre;  ///< Along the model's own axes.
  double radius = 0;
};

/// The largest free circle whose centre is in a room, near one of some `seeds`. It is on a wheelchair's
/// floor, since a step or a steep ramp is no place to turn. Its radius is 0 if the chair has no room there.
Circle largest_circle(const Place& room, Walks::Samples seeds, const World& world, const Agent& chair);

}  // namespace voxway::auditing
