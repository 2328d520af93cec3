// Floor that goes on for some metres from the building is the ground, whether it is below the door or above.
// Where the floor ends sooner, it is a porch or a pavement, and its lowest part stands for the ground.
#include "audit/ground.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/sort_stably.hpp"
#include "explain/barrier_tile.hpp"
#include "site/building/exits.hpp"

namespace voxway::auditing {
namespace {

/// 1 if the outside is along the door's `normal`, or else -1.
double outer_side(const Door& door, Point normal, const Building& building) {
  const bool is_room_ahead = building.room_beside(door, 1) != nullptr;
  if (is_room_ahead != (building.room_beside(door, -1) != nullptr)) return is_room_ahead ? -1 : 1;
  // A porch may be a room, and a hall none. The inside then has more of the rooms near by.
  double ahead = 0;
  for (const Place& room : building.model.site.places) {
    const Point off = room.at - door.at;
    ahead += site::room_area(room) * dot(off, normal) / (1 + dot(off, off));
  }
  return ahead > 0 ? -1 : 1;
}

}  // namespace

std::optional<Point> ground_outside(const Door& door, const Building& building, const Walks& walks) {
  constexpr double doorstep = 0.6;  // Nearer floor may be the threshold. In metres, like the next two.
  constexpr double reach = 6;
  constexpr double longest_walk = 3 * reach;
  const Point normal = site::normal_of(door, building.model.up);
  const double side = outer_side(door, normal, building);
  const auto is_before = [&](const Field::Sample& sample) {
    const Point off = sample.at - door.at;
    const double out = side * dot(off, normal);
    return out > doorstep && out < reach && std::abs(dot(off, door.along)) < reach &&
           (sample.cost < longest_walk || std::abs(building.height_of(off)) <= explain::highest_barrier);
  };

  double level = infinity;
  bool has_floor = false;  // Straight before the door.
  std::vector<double> far;
  for (const Field::Sample& sample : walks.samples_elsewhere()) {
    if (!is_before(sample)) continue;
    has_floor = has_floor || (distance(sample.at, door.at) < reach / 2 &&
                              std::abs(dot(sample.at - door.at, door.along)) < doorstep);
    level = std::min(level, building.height_of(sample.at));
    if (side * dot(sample.at - door.at, normal) > reach - doorstep)
      far.push_back(building.height_of(sample.at));
  }
  if (!has_floor) return {};
  sort_stably(far.begin(), far.end());
  if (!far.empty()) level = far[far.size() / 2];

  std::optional<Point> nearest;
  double least = infinity;
  for (const Field::Sample& sample : walks.samples_elsewhere()) {
    if (!is_before(sample) || std::abs(building.height_of(sample.at) - level) > step_free.step) continue;
    // Floor that leads to the door comes first, and then floor that is clear of steps and walls.
    const double away = distance(sample.at, door.at) + (sample.cost < infinity ? 0 : longest_walk) +
                        (sample.clearance < doorstep ? reach : 0);
    if (away < least) nearest = sample.at;
    least = std::min(least, away);
  }
  return nearest;
}

}  // namespace voxway::auditing
