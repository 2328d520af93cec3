#include "route/reach.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "base/random.hpp"

namespace voxway::route {

Reach::Reach(const Graph& graph, std::span<const Position> from, navmesh::Rides rides)
    : navmesh_(graph.navmesh()), first_(from.empty() ? Position{} : from[0]), has_(navmesh_.polygon_count()) {
  std::vector<std::int32_t> pending;
  const auto add = [&](std::int32_t polygon) {
    if (std::exchange(has_[polygon], 1) == 0) pending.push_back(polygon);
  };
  for (const Position& one : from) add(one.polygon);
  while (!pending.empty()) {
    const Node& node = graph.nodes()[pending.back()];
    pending.pop_back();
    for (std::int32_t portal = node.first_portal; portal < node.end_portal; ++portal)
      add(graph.portals()[portal].to);
    for (std::int32_t stop = node.first_stop; stop >= 0; stop = graph.next_stop(stop))
      graph.links().for_each_ride(stop, rides,
                                  [&](std::uint32_t to) { add(graph.links().stops()[to].position.polygon); });
  }
}

Position Reach::closest_to(Point goal) const {
  return nearest_position(navmesh_, goal, [&](std::int32_t polygon) { return has(polygon); })
      .value_or(first_);
}

Position Reach::random_position(std::uint64_t seed, double within) const {
  constexpr int most_tries = 1000;
  const double half = std::min(within, 4 * farthest);
  const Box range = Box{first_.point(), first_.point()}.grown({half, half, half});
  std::vector<std::int32_t> polygons;
  navmesh_.polygons_near(range, polygons);
  std::vector<std::pair<std::array<Vec2, 3>, std::int32_t>> triangles;
  std::vector<double> areas;
  std::array<std::vector<Vec2>, 2> parts;
  for (const std::int32_t polygon : polygons) {
    if (!has(polygon)) continue;
    const auto outline = intersection(navmesh_.corners_of(polygon), range.outline(), parts);
    for (std::size_t i = 2; i < outline.size(); ++i) {
      triangles.push_back({{outline[0], outline[i - 1], outline[i]}, polygon});
      areas.push_back((areas.empty() ? 0 : areas.back()) + std::max(area_of(triangles.back().first), 0.0));
    }
  }
  Random random(seed);
  for (int i = 0; i < most_tries && !triangles.empty(); ++i) {
    const auto chosen = std::lower_bound(areas.begin(), areas.end(), random.between(0, 1) * areas.back());
    const auto& [corners, polygon] = triangles[chosen - areas.begin()];
    const auto [low, high] = std::minmax({random.between(0, 1), random.between(0, 1)});
    const Position position =
        navmesh_.position(polygon, corners[0] * low + corners[1] * (high - low) + corners[2] * (1 - high));
    if (distance(position.point(), first_.point()) <= within) return position;
  }
  return first_;
}

}  // namespace voxway::route
