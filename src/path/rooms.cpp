#include "path/rooms.hpp"

#include <algorithm>
#include <cmath>

#include "path/reach.hpp"
#include "path/standing.hpp"
#include "site/site_lookup.hpp"

namespace voxway {
namespace {

constexpr double least_spacing = 0.05;
constexpr double most_samples = 5'000;

std::optional<clearance::FloorPoint> standing_at(const PathQuery& query, const Place& room, Vec2 at) {
  const auto height = site::room_height(room, at);
  const auto location =
      height ? find_location(query.clearance(), {at.x, *height, at.z}, site::floor_reach) : std::nullopt;
  if (!location || nearest_wall(query.clearance(), location->triangle, at, at, query.radius()).edge >= 0)
    return {};
  return location;
}

std::vector<Vec2> samples_of(const Place& room) {
  Box box = Box::none();
  for (const auto& [a, b, c] : room.room) box = box.with(a).with(b).with(c);
  const auto [low, high] = box;
  const Point size = high - low;
  const double spacing =
      std::max({least_spacing, std::sqrt(size.x * size.z / most_samples), (size.x + size.z) / most_samples});
  std::vector<Vec2> samples;
  for (int z = 0; z * spacing < size.z; ++z) {
    for (int x = 0; x * spacing < size.x; ++x)
      samples.push_back(plan(low) + Vec2{x + 0.5, z + 0.5} * spacing);
  }
  const Vec2 centre = plan(room.at);
  std::stable_sort(samples.begin(), samples.end(),
                   [&](Vec2 a, Vec2 b) { return dot(a - centre, a - centre) < dot(b - centre, b - centre); });
  return samples;
}

}  // namespace

std::optional<clearance::FloorPoint> room_centre(const PathQuery& query, const Place& room) {
  return standing_at(query, room, plan(room.at));
}

std::vector<RoomPart> room_parts(const PathQuery& query, const Place& room) {
  std::vector<RoomPart> parts;
  std::vector<Reach> reaches;
  for (const Vec2 at : samples_of(room)) {
    const auto location = standing_at(query, room, at);
    if (!location) continue;
    const std::size_t part = std::find_if(reaches.begin(), reaches.end(),
                                          [&](const Reach& reach) { return reach.has(*location); }) -
                             reaches.begin();
    if (part == parts.size()) {
      reaches.emplace_back(query, *location, std::nullopt);
      const auto nearer = nearest_standing(query.clearance(), *location, plan(room.at), query.radius(),
                                           distance(at, plan(room.at)));
      parts.push_back({nearer && reaches.back().has(*nearer) && site::room_height(room, nearer->at)
                           ? *nearer
                           : *location});
    }
    ++parts[part].size;
  }
  return parts;
}

}  // namespace voxway
