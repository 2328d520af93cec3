#include "route/rooms.hpp"

#include <algorithm>
#include <cmath>

#include "base/sort_stably.hpp"
#include "site/site_lookup.hpp"

namespace voxway::route {
namespace {

/// The point of a part of a polygon that is nearest to `centre` and at the room's level. Where the floor is
/// uneven, its corners and its middle stand for the rest.
std::optional<Position> nearest_at_level(const navmesh::NavMesh& navmesh, std::int32_t polygon,
                                         std::span<const Vec2> part, const Plane& level, Vec2 centre) {
  std::optional<Position> best;
  const auto offer = [&](Vec2 at) {
    const Position position = navmesh.nearest_in(polygon, at);
    if (std::abs(position.height - level.at(at)) <= site::floor_reach &&
        (!best || distance(position.at, centre) < distance(best->at, centre)))
      best = position;
  };
  offer(nearest_on(part, centre));
  if (best) return best;
  for (const Vec2 corner : part) offer(corner);
  offer(centre_of(part));
  return best;
}

}  // namespace

std::vector<RoomPart> room_parts(const navmesh::NavMesh& navmesh, std::span<const std::array<Point, 3>> floor,
                                 Vec2 centre) {
  // Less than this is where the room's outline overlaps its neighbour's floor by rounding.
  constexpr double least_area = 1e-6;
  const auto island_of = [&](const Position& position) { return navmesh.islands()[position.polygon]; };
  const auto is_nearer = [&](const RoomPart& a, const RoomPart& b) {
    return distance(a.position.at, centre) < distance(b.position.at, centre);
  };
  std::vector<RoomPart> parts;
  std::vector<std::int32_t> polygons;
  std::array<std::vector<Vec2>, 2> scratch;
  for (const auto& [a, b, c] : floor) {
    std::array outline = {plan(a), plan(b), plan(c)};
    if (area_of(outline) < 0) std::swap(outline[1], outline[2]);
    if (area_of(outline) < least_area) continue;
    navmesh.polygons_near(Box{a, a}.with(b).with(c).grown({0, site::floor_reach, 0}), polygons);
    for (const std::int32_t polygon : polygons) {
      const auto shared = intersection(navmesh.corners_of(polygon), outline, scratch);
      if (area_of(shared) < least_area) continue;
      const auto position = nearest_at_level(navmesh, polygon, shared, Plane::through(a, b, c), centre);
      if (!position) continue;
      auto part = std::find_if(parts.begin(), parts.end(), [&](const RoomPart& one) {
        return island_of(one.position) == island_of(*position);
      });
      if (part == parts.end()) part = parts.insert(part, {*position});
      if (is_nearer({*position}, *part)) part->position = *position;
      part->area += area_of(shared);
    }
  }
  sort_stably(parts.begin(), parts.end(), is_nearer);
  return parts;
}

}  // namespace voxway::route
