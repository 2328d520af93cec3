// A box along the axes.
#pragma once

#include <algorithm>

#include "geometry/polygon.hpp"

namespace voxway {

struct Box {
  Point min;
  Point max;

  /// It holds no point.
  static Box none() { return {{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}}; }
  [[nodiscard]] Box grown(Point by) const { return {min - by, max + by}; }
  [[nodiscard]] Box with(Point point) const { return {lowest(min, point), highest(max, point)}; }
  [[nodiscard]] bool overlaps(const Box& other) const {
    const Point gap = highest(min - other.max, other.min - max);
    return std::max({gap.x, gap.y, gap.z}) <= 0;
  }
  friend bool operator==(const Box&, const Box&) = default;
};

}  // namespace voxway
