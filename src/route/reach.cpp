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
  std::erase_if(polygons, [&](std::int32_t polygon) { return !has(polygon); });
  std::array<std::vector<Vec2>, 2> parts;
  const auto outline_of = [&](std::int32_t polygon) {
    const auto corners = navmesh_.corners_of(polygon);
    return within == infinity ? corners : intersection(corners, range.outline(), parts);
  };
  std::vector<double> areas = {0};
  for (const std::int32_t polygon : polygons)
    areas.push_back(areas.back() + std::max(area_of(outline_of(polygon)), 0.0));
  Random random(seed);
  for (int i = 0; i < most_tries && areas.back() > 0; ++i) {
    double area = random.between(0, 1) * areas.back();
    const auto before = std::upper_bound(areas.begin(), areas.end() - 1, area) - 1;
    const std::int32_t polygon = polygons[before - areas.begin()];
    const auto outline = outline_of(polygon);
    std::array<Vec2, 3> corners = {};
    area -= *before;
    for (std::size_t k = 2; k < outline.size() && area >= 0; ++k)
      area -= area_of(corners = {outline[0], outline[k - 1], outline[k]});
    const auto [low, high] = std::minmax({random.between(0, 1), random.between(0, 1)});
    const Position position =
        navmesh_.position(polygon, corners[0] * low + corners[1] * (high - low) + corners[2] * (1 - high));
    if (distance(position.point(), first_.point()) <= within) return position;
  }
  return first_;
}

}  // namespace voxway::route
