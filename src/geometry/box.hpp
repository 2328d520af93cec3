// A box along the axes.
#pragma once

#include <algorithm>
#include <array>

#include "base/per_thread.hpp"
#include "geometry/polygon.hpp"

namespace voxway {

struct Box {
  Point min;
  Point max;

  /// It holds no point.
  static Box none() { return {{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}}; }
  static Box all() { return {none().max, none().min}; }

  [[nodiscard]] Box joined(const Box& other) const {
    return {lowest(min, other.min), highest(max, other.max)};
  }
  [[nodiscard]] Box within(const Box& other) const {
    return {highest(min, other.min), lowest(max, other.max)};
  }
  /// In plan: towards -Z, +X, +Z and -X, with the inside on their left.
  [[nodiscard]] std::array<Line, 4> sides() const {
    return {Line{{0, 1}, min.z}, Line{{-1, 0}, -max.x}, Line{{0, -1}, -max.z}, Line{{1, 0}, min.x}};
  }
  [[nodiscard]] Box grown(Point by) const { return {min - by, max + by}; }
  [[nodiscard]] Box with(Point point) const { return {lowest(min, point), highest(max, point)}; }
  [[nodiscard]] std::array<Vec2, 4> outline() const {
    return {{plan(min), {max.x, min.z}, plan(max), {min.x, max.z}}};
  }
  [[nodiscard]] bool holds(Vec2 at) const {
    return min.x <= at.x && at.x <= max.x && min.z <= at.z && at.z <= max.z;
  }
  [[nodiscard]] bool overlaps(const Box& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.z <= other.max.z && other.min.z <= max.z &&
           min.y <= other.max.y && other.min.y <= max.y;
  }
  friend bool operator==(const Box&, const Box&) = default;
};

/// The part of a convex polygon that is over or under a box. It lasts until the next call.
inline std::span<const Vec2> part_within(std::span<const Vec2> polygon, const Box& box) {
  VOXWAY_PER_THREAD(parts, std::array<std::vector<Vec2>, 2>);
  if (box.max.x == infinity) return polygon;
  const auto outline = box.outline();
  for (std::size_t i = 0; i < 4; ++i) {
    clip(polygon, outline[i], outline[(i + 1) % 4], parts[i % 2]);
    polygon = parts[i % 2];
  }
  return polygon;
}

}  // namespace voxway
