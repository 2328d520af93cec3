#include "path/reach.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/random.hpp"
#include "path/standing.hpp"
#include "search/heap.hpp"

namespace voxway {
namespace {

double weighted_distance(double across, double rise) {
  constexpr double below_a_storey = 2;
  constexpr double storey_weight = 100;
  return std::sqrt(across * across + rise * rise) +
         storey_weight * std::max(std::abs(rise) - below_a_storey, 0.0);
}

}  // namespace

double storey_distance(Point a, Point b) { return weighted_distance(distance(plan(a), plan(b)), a.y - b.y); }

Reach::Reach(const PathQuery& query, const clearance::FloorPoint& from, std::optional<PathQuery::Rides> rides)
    : query_(query), first_(from), has_(query.clearance().triangle_count()) {
  const auto add = [&](std::int32_t triangle) {
    if (std::exchange(has_[triangle], 1) == 0) triangles_.push_back(triangle);
  };
  add(from.triangle);
  for (std::size_t i = 0; i < triangles_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    const std::int32_t triangle = triangles_[i];
    for (const clearance::HalfEdge& portal :
         query.clearance().half_edges().subspan(3 * std::size_t(triangle), 3)) {
      if (query.fits(portal)) add(portal.twin / 3);
    }
    if (!rides) continue;
    for (const std::uint32_t stop : query.stops_in(triangle)) {
      query.for_each_ride(stop, *rides, [&](std::uint32_t to) { add(query.stops()[to].location.triangle); });
    }
  }
}

clearance::FloorPoint Reach::closest_to(Point goal) const {
  constexpr double good_enough = 0.002;
  const clearance::ClearanceMesh& clearance = query_.clearance();
  clearance::FloorPoint best = first_;
  double least = storey_distance(best.point(), goal);
  Heap<std::pair<double, std::int32_t>> bounds;
  for (const std::int32_t triangle : triangles_) {
    const HeightRange heights = clearance.heights_of(triangle);
    const double rise = std::max({heights.low - goal.y, goal.y - heights.high, 0.0});
    if (weighted_distance(0, rise) >= least) continue;
    const double bound = weighted_distance(
        distance(nearest_inside(clearance.corners_of(triangle), plan(goal)), plan(goal)), rise);
    if (bound < least) bounds.push({bound, triangle});
  }
  while (!bounds.empty() && bounds.top().first < least - good_enough) {
    const std::int32_t triangle = bounds.pop().second;
    const auto origin =
        location_in(clearance, triangle, nearest_inside(clearance.corners_of(triangle), plan(goal)));
    const auto location = origin
                              ? nearest_standing(clearance, *origin, plan(goal), query_.radius(), least, has_)
                              : std::nullopt;
    if (location && storey_distance(location->point(), goal) < least) {
      best = *location;
      least = storey_distance(location->point(), goal);
    }
  }
  return best;
}

clearance::FloorPoint Reach::random_location(std::uint64_t seed, double within) const {
  constexpr int most_tries = 1000;
  const clearance::ClearanceMesh& clearance = query_.clearance();
  const Box range = Box{first_.point(), first_.point()}.grown({within, within, within});
  const std::array<Vec2, 4> square = {
      plan(range.min), {range.max.x, range.min.z}, plan(range.max), {range.min.x, range.max.z}};
  std::vector<std::pair<std::array<Vec2, 3>, std::int32_t>> parts;
  std::vector<double> areas;
  std::vector<Vec2> outline;
  std::vector<Vec2> kept;
  for (const std::int32_t triangle : triangles_) {
    const auto corners = clearance.corners_of(triangle);
    outline.assign(corners.begin(), corners.end());
    if (within < infinity && !clearance.bounds_of(triangle).overlaps(range)) continue;
    for (std::size_t i = 0; i < 4 && within < infinity; ++i) {
      clip(outline, square[i], square[(i + 1) % 4], kept);
      outline.swap(kept);
    }
    for (std::size_t i = 2; i < outline.size(); ++i) {
      parts.push_back({{outline[0], outline[i - 1], outline[i]}, triangle});
      areas.push_back((areas.empty() ? 0 : areas.back()) + std::max(2 * area_of(parts.back().first), 0.0));
    }
  }
  Random random(seed);
  for (int i = 0; i < most_tries && !parts.empty(); ++i) {
    const auto chosen = std::lower_bound(areas.begin(), areas.end(), random.between(0, 1) * areas.back());
    const auto& [corners, triangle] = parts[chosen - areas.begin()];
    const auto [low, high] = std::minmax({random.between(0, 1), random.between(0, 1)});
    const Vec2 at = corners[0] * low + corners[1] * (high - low) + corners[2] * (1 - high);
    if (nearest_wall(clearance, triangle, at, at, query_.radius()).edge >= 0) continue;
    const auto location = location_in(clearance, triangle, at);
    if (location && distance(location->point(), first_.point()) <= within) return *location;
  }
  return first_;
}

}  // namespace voxway
