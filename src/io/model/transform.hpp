// Affine maps of space.
#pragma once

#include <span>

#include "geometry/vector.hpp"

namespace voxway {

/// Given by where it takes the three axes and the origin.
struct Transform {
  Point x = {1, 0, 0};
  Point y = {0, 1, 0};
  Point z = {0, 0, 1};
  Point shift = {};

  [[nodiscard]] Point turn(Point p) const { return x * p.x + y * p.y + z * p.z; }
  Point operator()(Point p) const { return turn(p) + shift; }
  /// First `inner`, then this.
  Transform operator*(const Transform& inner) const {
    return {turn(inner.x), turn(inner.y), turn(inner.z), (*this)(inner.shift)};
  }

  static Transform moving(Point by) { return {.shift = by}; }
  static Transform scaling(Point by) { return {{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}}; }
  static Transform scaling(double by) { return scaling({by, by, by}); }

  /// By the quaternion (`v`, `w`), of any length.
  static Transform turning(Point v, double w) {
    const double squared = dot(v, v) + w * w;
    if (squared == 0) return {};
    const auto image = [&](Point p) { return p + cross(v, cross(v, p) + p * w) * (2 / squared); };
    return {image({1, 0, 0}), image({0, 1, 0}), image({0, 0, 1})};
  }

  /// From the 16 numbers of a 4 x 4 matrix.
  static Transform from_columns(std::span<const double> m) {
    return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
  }
  static Transform from_rows(std::span<const double> m) {
    return {{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}, {m[3], m[7], m[11]}};
  }
};

}  // namespace voxway
