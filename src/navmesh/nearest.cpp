#include "navmesh/nearest.hpp"

#include <vector>

#include "navmesh/polygon_mesh.hpp"

namespace voxway::navmesh {
namespace {

/// Appends a polygon's point that is nearest in plan. If that is too high, each plane's takes its place.
void add_nearest(const NavMesh& navmesh, std::int32_t polygon, Vec2 to, double highest,
                 std::vector<Position>& found) {
  const Position nearest = navmesh.nearest_in(polygon, to);
  if (nearest.height <= highest) return found.push_back(nearest);
  for_each_plane(navmesh, polygon, [&](const Plane& /*floor*/, std::span<const Vec2> outline) {
    const Position position = navmesh.nearest_in(polygon, nearest_inside(outline, to));
    if (position.height <= highest) found.push_back(position);
  });
}

}  // namespace

std::optional<Position> nearest_standing(const NavMesh& navmesh, Point point, double reach,
                                         const Accepts& accepts) {
  const double rise = std::max(navmesh.gait().step, sunk_tolerance) + end_tolerance;
  std::vector<std::int32_t> polygons;
  std::vector<Position> found;
  const auto away = [&](const Position& position) { return distance(position.point(), point); };
  reach += end_tolerance;
  for (double tried = -1, range = std::min(reach, 1.0); tried < reach;
       tried = range, range = std::min(reach, 4 * range)) {
    navmesh.polygons_near({point - Point{range, range, range}, point + Point{range, rise, range}}, polygons);
    found.clear();
    for (const std::int32_t polygon : polygons)
      add_nearest(navmesh, polygon, plan(point), point.y + rise, found);
    std::erase_if(found, [&](const Position& one) { return away(one) <= tried || away(one) > range; });
    while (!found.empty()) {
      Position& nearest =
          *std::min_element(found.begin(), found.end(),
                            [&](const Position& a, const Position& b) { return away(a) < away(b); });
      if (accepts(nearest)) return nearest;
      nearest = found.back();
      found.pop_back();
    }
  }
  return {};
}

}  // namespace voxway::navmesh
