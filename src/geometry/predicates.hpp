// Geometric predicates whose sign is never wrong (Shewchuk, "Adaptive Precision Floating-Point Arithmetic and
// Fast Robust Geometric Predicates", 1997). Doubles answer when the result is beyond their error bound.
#pragma once

#include <cmath>

#include "geometry/vector.hpp"

namespace voxway {

/// A number with the sign of cross(b - a, c - a), from exact arithmetic.
double exact_orientation(Vec2 a, Vec2 b, Vec2 c);

/// Positive if `c` is on the left of the line from `a` to `b`, and 0 only if it is exactly on it. It is about
/// twice the area of the triangle.
inline double orientation(Vec2 a, Vec2 b, Vec2 c) {
  constexpr double error_bound = 3.4e-16;  // Three roundings.
  const double first = (b.x - a.x) * (c.z - a.z);
  const double second = (b.z - a.z) * (c.x - a.x);
  const double area = first - second;
  return std::abs(area) > error_bound * (std::abs(first) + std::abs(second)) ? area
                                                                             : exact_orientation(a, b, c);
}

/// Whether `d` is inside the circle round the anticlockwise triangle a, b, c. A point that is within rounding
/// of the circle counts as outside, so `true` is always right.
bool is_in_circle(Vec2 a, Vec2 b, Vec2 c, Vec2 d);

}  // namespace voxway
