// The small moves that every flight is made of. Each is checked exactly against the triangles.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "flight/air_prices.hpp"
#include "flight/triangle_tree.hpp"

namespace voxway::flight {

using Path = std::vector<Point>;

/// What is known of a cube.
enum class Air : std::uint8_t { unknown, free, unsure, solid };

struct Sphere {
  const TriangleTree* tree = nullptr;
  double radius = 0;
  double spare = 0;   ///< Left beyond the radius at each bend, so that straight pieces fit between the bends.
  bool zones = true;  ///< Whether closed zones are in the way.
  /// No bend is lower than this, and so no straight is. It stands for the ground around a model.
  double lowest = -std::numeric_limits<double>::infinity();
  const AirPrices* prices = nullptr;  ///< Without them, a way costs its length.

  [[nodiscard]] double cost(Point a, Point b) const {
    return prices != nullptr ? prices->cost(a, b) : distance(a, b);
  }
  [[nodiscard]] double cost(const Path& path) const {
    return prices != nullptr ? prices->areas().weighted_length(path) : length_of(path);
  }
  /// Whether the straight from `a` to `c` is clear, and no dearer than the way by `b`.
  [[nodiscard]] bool can_skip(Point a, Point b, Point c) const {
    return (prices == nullptr || cost(a, c) <= cost(a, b) + cost(b, c) + on_cut) && is_clear(a, c);
  }
  /// The nearest face that the sphere overlaps on its way from `a` to `b`.
  [[nodiscard]] Contact contact(Point a, Point b) const;
  [[nodiscard]] bool is_clear(Point a, Point b) const;
  /// Moves a point away from the faces that it overlaps, one at a time. Returns whether it then fits. Its
  /// nearest face may be `known`.
  bool push_free(Point& at, int pushes, const Contact& known = {}) const;
  /// Extends a path to `to`, bending around what the straight line grazes, at most `depth` bends deep.
  /// Returns what stopped it, if anything; the path then holds a part of the way.
  Contact extend(Path& path, Point to, int depth) const;
  /// The same, but each bend takes what it adds to the length from `slack`, and stops it if that runs out.
  Contact extend(Path& path, Point to, int depth, double& slack) const;
  /// Looks for a point of a cube at which it fits, starting from `point`.
  Air survey(const Box& cube, Point& point) const;
};

/// At this side, some straight way between two cubes goes through each opening that the sphere fits.
inline double usual_cube_side(const Sphere& sphere) {
  return std::max(2.6 * sphere.radius, 16 * sphere.spare);
}
/// In such sides, round a model. The odd factor keeps the centres of cubes off faces that lie at round
/// numbers.
inline constexpr double cube_padding = 2.137;

}  // namespace voxway::flight
