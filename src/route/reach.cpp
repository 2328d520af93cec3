#include "route/reach.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "base/random.hpp"
#include "base/sort_by_key.hpp"

namespace voxway::route {

Reach::Reach(const Graph& graph, std::span<const Position> from, navmesh::Rides rides)
    : navmesh_(graph.navmesh()), first_(from[0]), islands_(navmesh_.island_count()) {
  const auto island_of = [&](std::uint32_t stop) {
    return std::size_t(navmesh_.polygons()[graph.links().stops()[stop].position.polygon].island);
  };
  std::vector<std::uint32_t> stops(graph.links().stops().size());
  std::iota(stops.begin(), stops.end(), 0);
  const auto starts = sort_by_key(stops, islands_.size(), island_of);
  std::vector<std::size_t> pending;
  pending.reserve(from.size());
  for (const Position& one : from) pending.push_back(navmesh_.polygons()[one.polygon].island);
  while (!pending.empty()) {
    const std::size_t island = pending.back();
    pending.pop_back();
    if (islands_[island]) continue;
    islands_[island] = true;
    for (std::uint32_t i = starts[island]; i < starts[island + 1]; ++i)
      graph.links().for_each_ride(stops[i], rides,
                                  [&](std::uint32_t to) { pending.push_back(island_of(to)); });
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
