// Arithmetic on points in space and in plan.
#pragma once

#include <algorithm>
#include <cmath>

#include "voxway/base.hpp"

namespace voxway {

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Point operator*(Point a, double k) { return {a.x * k, a.y * k, a.z * k}; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Point cross(Point a, Point b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double norm(Point a) { return std::sqrt(dot(a, a)); }
inline double distance(Point a, Point b) { return norm(a - b); }
inline Point lowest(Point a, Point b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
inline Point highest(Point a, Point b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}
inline bool is_finite(Point a) { return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z); }

/// A point of a Y-up space as seen from above, in metres.
struct Vec2 {
  double x = 0;
  double z = 0;

  friend bool operator==(const Vec2&, const Vec2&) = default;
};

inline Vec2 plan(Point a) { return {a.x, a.z}; }
inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.z + b.z}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.z - b.z}; }
inline Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.z * k}; }
inline double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.z * b.z; }
/// Positive if `b` is to the left of `a`, where left is the side that +Z is of +X.
inline double cross(Vec2 a, Vec2 b) { return a.x * b.z - a.z * b.x; }
inline Vec2 left_of(Vec2 a) { return {-a.z, a.x}; }
inline double norm(Vec2 a) { return std::sqrt(dot(a, a)); }
inline double distance(Vec2 a, Vec2 b) { return norm(a - b); }

/// Of length 1, unless it has no length.
inline Vec2 unit(Vec2 a) { return a == Vec2{} ? a : a * (1 / norm(a)); }

/// The point of the segment from `a` to `b` that is nearest to `p`.
template <class V>
inline V nearest_on_segment(V p, V a, V b) {
  const V along = b - a;
  const double reach = dot(p - a, along);
  if (reach <= 0) return a;
  const double squared = dot(along, along);
  return reach >= squared ? b : a + along * (reach / squared);
}

}  // namespace voxway
