// The shortest and the cheapest way of a disc on a level floor, by plain geometry. Nothing here is shared
// with the engine.
#pragma once

#include <complex>
#include <span>
#include <vector>

namespace voxway::test {

/// A point in plan: x, and z as the imaginary part.
using Spot = std::complex<double>;

struct Level {
  /// Thin walls, the sides of boxes and the edges of the floor. They may touch and cross.
  struct Wall {
    Spot from;
    Spot to;
  };
  /// A rectangle along the axes. The prices of those that overlap are multiplied.
  struct PricedArea {
    Spot low;
    Spot high;
    double price = 1;
  };

  std::vector<Wall> walls = {};
  std::vector<PricedArea> areas = {};

  /// The distance to the nearest wall.
  [[nodiscard]] double clearance(Spot at) const;
  /// The cost of a straight line. Where it runs within `aside` of a border, it pays for the cheaper side.
  [[nodiscard]] double cost(Spot from, Spot to, double aside) const;
};

/// A figure from each end to each, infinite where there is no way.
using Table = std::vector<std::vector<double>>;

/// Exact lengths, from the graph of the tangents and arcs of a circle about each corner. A gap of just twice
/// the radius is passed. A radius under a micrometre is taken as that, so walls that touch leave no gap.
Table shortest_lengths(const Level& level, double radius, std::span<const Spot> ends);

/// The share by which `cheapest_costs` may be above the truth, at its usual spacing.
inline constexpr double cheapest_error = 0.01;
inline constexpr double usual_border_spacing = 0.1;

/// Costs by Dijkstra's search over all straight lines between the ends, points on the areas' borders, and a
/// polygon round each corner. Each is the cost of a way that the disc can take, so it is never too low.
///
/// It is too high for two reasons. The polygons are 0.33% longer than their arcs. And a bend on a border is
/// up to half the spacing from its best place; by Snell's law that costs nothing to first order, and leaves
/// at most price * spacing^2 / (2 * length) on each leg. That would be much on a short or very dear leg, so
/// those have points of their own: opposite each end and corner, and where a border meets a wall. The sum is
/// not proved but tested to be within `cheapest_error`: against exact lengths, Snell's law and a quarter of
/// the spacing.
Table cheapest_costs(const Level& level, double radius, std::span<const Spot> ends,
                     double spacing = usual_border_spacing);

}  // namespace voxway::test
