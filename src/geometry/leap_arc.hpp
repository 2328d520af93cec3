// The arc that the feet follow in a drop, a climb or a jump. Y is up.
#pragma once

#include <algorithm>
#include <cmath>

#include "geometry/vector.hpp"

namespace voxway {

/// How far the arc rises over its higher end.
inline double leap_lift(Point from, Point to) { return 0.1 * distance(plan(from), plan(to)); }

/// It stays over the higher end for that end's half of the way, so that it clears the edge.
inline Point leap_at(Point from, Point to, double share) {
  const double past_edge = std::max(from.y > to.y ? 2 * share - 1 : 1 - 2 * share, 0.0);
  Point at = from + (to - from) * share;
  at.y = std::max(from.y, to.y) + leap_lift(from, to) * 4 * share * (1 - share) -
         std::abs(to.y - from.y) * past_edge * past_edge;
  return at;
}

/// Straight pieces that stand for an arc.
inline constexpr int leap_pieces = 16;

}  // namespace voxway
