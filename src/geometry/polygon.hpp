// Lines, planes and convex polygons, as seen from above. A polygon has its inside on the left of each side.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "geometry/tolerances.hpp"
#include "geometry/vector.hpp"

namespace voxway {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// A closed range of numbers. It is empty until something is added.
struct Interval {
  double low = infinity;
  double high = -infinity;

  void add(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  [[nodiscard]] bool empty() const { return low > high; }
  [[nodiscard]] bool overlaps(Interval other) const { return low <= other.high && other.low <= high; }
};

/// A line in plan. Distances from it are positive on its left.
struct Line {
  Vec2 normal;
  double offset = 0;

  static Line through(Vec2 from, Vec2 to, double length) {
    const Vec2 normal = left_of(to - from) * (1 / length);
    return {normal, dot(normal, from)};
  }
  [[nodiscard]] double distance(Vec2 point) const { return dot(normal, point) - offset; }
  [[nodiscard]] Vec2 direction() const { return {normal.z, -normal.x}; }
  [[nodiscard]] double along(Vec2 point) const { return dot(direction(), point); }
  [[nodiscard]] Vec2 at(double along) const { return normal * offset + direction() * along; }
};

/// A height for each point in plan.
struct Plane {
  Vec2 gradient;
  double base = 0;

  /// The three points must not be in line as seen from above.
  static Plane through(Point a, Point b, Point c) {
    const Vec2 gradient = (left_of(plan(b - a)) * (c.y - a.y) - left_of(plan(c - a)) * (b.y - a.y)) *
                          (1 / cross(plan(b - a), plan(c - a)));
    return {gradient, a.y - dot(gradient, plan(a))};
  }

  [[nodiscard]] double at(Vec2 point) const { return dot(gradient, point) + base; }
  [[nodiscard]] Point point_at(Vec2 point) const { return {point.x, at(point), point.z}; }
  [[nodiscard]] bool level() const { return gradient.x == 0 && gradient.z == 0; }
  friend bool operator==(const Plane&, const Plane&) = default;
};

inline double length_of(std::span<const Point> line) {
  double length = 0;
  for (std::size_t i = 1; i < line.size(); ++i) length += distance(line[i - 1], line[i]);
  return length;
}

inline double area_of(std::span<const Vec2> polygon) {
  double area = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i)
    area += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  return area / 2;
}

inline double squared_distance(Vec2 point, Vec2 a, Vec2 b) {
  const Vec2 gap = point - nearest_on_segment(point, a, b);
  return dot(gap, gap);
}

/// Between two segments.
inline double squared_distance(Vec2 from, Vec2 to, Vec2 a, Vec2 b) {
  if (from == to) return squared_distance(from, a, b);
  if (cross(to - from, a - from) * cross(to - from, b - from) < 0 &&
      cross(b - a, from - a) * cross(b - a, to - a) < 0) {
    return 0;
  }
  return std::min({squared_distance(from, a, b), squared_distance(to, a, b), squared_distance(a, from, to),
                   squared_distance(b, from, to)});
}

/// The mean of its corners.
inline Vec2 centre_of(std::span<const Vec2> polygon) {
  Vec2 centre;
  for (const Vec2 corner : polygon) centre = centre + corner * (1.0 / double(polygon.size()));
  return centre;
}

/// A point on the outline is inside.
inline bool contains(std::span<const Vec2> polygon, Vec2 point) {
  double least = 0;  // To leave early would cost more, as that cannot be predicted.
  Vec2 a = polygon.back() - point;
  for (const Vec2 corner : polygon) {
    const Vec2 b = corner - point;
    least = std::min(least, cross(a, b));
    a = b;
  }
  return least == 0;
}

/// The point of a convex polygon's outline that is nearest to `point`, unless that is strictly inside.
inline std::optional<Vec2> nearest_on_outline(std::span<const Vec2> polygon, Vec2 point) {
  Vec2 nearest = polygon[0];
  bool inside = true;
  Vec2 a = polygon.back();
  for (const Vec2 b : polygon) {
    inside = inside && cross(b - a, point - a) > 0;
    const Vec2 on_side = nearest_on_segment(point, a, b);
    if (dot(on_side - point, on_side - point) < dot(nearest - point, nearest - point)) nearest = on_side;
    a = b;
  }
  return inside ? std::nullopt : std::optional(nearest);
}

/// The point of a convex polygon that is nearest to `point`.
inline Vec2 nearest_on(std::span<const Vec2> polygon, Vec2 point) {
  return nearest_on_outline(polygon, point).value_or(point);
}

/// The same, moved just inside.
inline Vec2 nearest_inside(std::span<const Vec2> polygon, Vec2 point) {
  const auto on_outline = nearest_on_outline(polygon, point);
  if (!on_outline) return point;
  const Vec2 nearest = *on_outline;
  const Vec2 centre = centre_of(polygon);
  return nearest + (centre - nearest) * std::min(1.0, 0.004 / std::max(distance(centre, nearest), 1e-9));
}

/// Sets `kept` to the part of a polygon on the left of the line from `from` to `to`.
inline void clip(std::span<const Vec2> polygon, Vec2 from, Vec2 to, std::vector<Vec2>& kept) {
  kept.clear();
  if (polygon.empty()) return;
  Vec2 a = polygon.back();
  double at_a = cross(to - from, a - from);
  for (const Vec2 b : polygon) {
    const double at_b = cross(to - from, b - from);
    if ((at_a > 0) != (at_b > 0)) kept.push_back(a + (b - a) * (at_a / (at_a - at_b)));
    if (at_b > 0) kept.push_back(b);
    a = b;
    at_a = at_b;
  }
}

/// The part of a convex polygon that is in another. It is kept in `parts`.
inline std::span<const Vec2> intersection(std::span<const Vec2> polygon, std::span<const Vec2> other,
                                          std::array<std::vector<Vec2>, 2>& parts) {
  std::size_t free = 0;
  Vec2 from = other.back();
  for (const Vec2 to : other) {
    const auto is_outside = [&](Vec2 at) { return cross(to - from, at - from) < 0; };
    if (std::any_of(polygon.begin(), polygon.end(), is_outside)) {
      clip(polygon, from, to, parts[free]);
      polygon = parts[free];
      free = 1 - free;
    }
    from = to;
  }
  return polygon;
}

/// The stretch of a line that is in a convex polygon.
inline Interval chord_of(std::span<const Vec2> polygon, const Line& line) {
  Interval chord;
  Vec2 a = polygon.back();
  for (const Vec2 b : polygon) {
    const double before = line.distance(a);
    const double after = line.distance(b);
    if ((before < 0) != (after < 0)) chord.add(line.along(a + (b - a) * (before / (before - after))));
    a = b;
  }
  return chord;
}

/// The part of the segment from `a` to `b` that is in a polygon, in shares of that segment.
inline Interval shares_inside(std::span<const Vec2> polygon, Vec2 a, Vec2 b) {
  Interval shares = {0, 1};
  Vec2 from = polygon.back();
  for (const Vec2 to : polygon) {
    const double at_a = cross(to - from, a - from);
    const double at_b = cross(to - from, b - from);
    if (at_a < 0 && at_b < 0) return {};
    if (at_a < 0) shares.low = std::max(shares.low, at_a / (at_a - at_b));
    if (at_b < 0) shares.high = std::min(shares.high, at_a / (at_a - at_b));
    from = to;
  }
  return shares;
}

}  // namespace voxway
