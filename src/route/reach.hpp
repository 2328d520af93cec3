// The polygons that an agent can reach from some positions, and the best points among them.
#pragma once

#include <cstdint>
#include <vector>

#include "route/graph.hpp"

namespace voxway::route {

class Reach {
 public:
  Reach(const Graph& graph, std::span<const Position> from, navmesh::Rides rides);

  [[nodiscard]] bool has(std::int32_t polygon) const { return has_[polygon] != 0; }
  /// The position that is nearest to a point. One on the point's own storey is preferred.
  [[nodiscard]] Position closest_to(Point goal) const;
  /// A position that is no more than `within` from the first, chosen evenly by area.
  [[nodiscard]] Position random_position(std::uint64_t seed, double within) const;

 private:
  const navmesh::NavMesh& navmesh_;
  Position first_;
  std::vector<std::uint8_t> has_;
};

/// A distance in which another storey counts as far away.
inline double storey_distance(Point a, Point b) {
  constexpr double below_a_storey = 2;
  constexpr double storey_weight = 100;
  return distance(a, b) + storey_weight * std::max(std::abs(a.y - b.y) - below_a_storey, 0.0);
}

/// By that distance, among the polygons for which `allows(polygon)` holds.
template <class Allows>
std::optional<Position> nearest_position(const navmesh::NavMesh& navmesh, Point goal, Allows allows) {
  std::optional<Position> best;
  double least = infinity;
  for (std::int32_t polygon = 0; polygon < navmesh.polygon_count(); ++polygon) {
    const navmesh::Polygon& own = navmesh.polygons()[polygon];
    const Point level = {goal.x, std::clamp<double>(goal.y, own.low, own.high), goal.z};
    if (own.side_count == 0 || storey_distance(level, goal) >= least || !allows(polygon)) continue;
    const Position position = navmesh.nearest_in(polygon, plan(goal));
    if (const double away = storey_distance(position.point(), goal); away < least) {
      least = away;
      best = position;
    }
  }
  return best;
}

}  // namespace voxway::route
