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

std::optional<Point> ground_outside(const Door& door, const Building& building, const Walks& walks) {
  constexpr double doorstep = 0.6;  // Nearer floor may be the threshold. In metres, like the next two.
  constexpr double reach = 6;
  constexpr double longest_walk = 3 * reach;
  const bool is_behind = building.room_beside(door, 1) != nullptr;
  const bool is_ambiguous = is_behind == (building.room_beside(door, -1) != nullptr);
  const Point normal = site::normal_of(door, building.model.up);
  const auto is_before = [&](const Field::Sample& sample, double side) {
    const Point off = sample.at - door.at;
    const double out = side * dot(off, normal);
    return out > doorstep && out < reach && std::abs(dot(off, door.along)) < reach &&
           (sample.cost < longest_walk || std::abs(building.height_of(off)) <= explain::highest_barrier);
  };
  // A porch may be a room, and a hall none. The outside then has more floor that is in no room.
  int votes = is_behind ? -1 : 1;
  for (const Field::Sample& sample : is_ambiguous ? walks.samples_elsewhere() : Walks::Samples())
    votes += int(is_before(sample, 1)) - int(is_before(sample, -1));
  const double side = votes < 0 ? -1 : 1;

  double level = infinity;
  std::vector<double> far;
  for (const Field::Sample& sample : walks.samples_elsewhere()) {
    if (!is_before(sample, side)) continue;
    level = std::min(level, building.height_of(sample.at));
    if (side * dot(sample.at - door.at, normal) > reach - doorstep)
      far.push_back(building.height_of(sample.at));
  }
  sort_stably(far.begin(), far.end());
  if (!far.empty()) level = far[far.size() / 2];

  std::optional<Point> nearest;
  double least = infinity;
  for (const Field::Sample& sample : walks.samples_elsewhere()) {
    if (!is_before(sample, side) || std::abs(building.height_of(sample.at) - level) > step_free.step)
      continue;
    // Floor that leads to the door comes first, and then floor that is clear of steps and walls.
    const double away = distance(sample.at, door.at) + (sample.cost < infinity ? 0 : longest_walk) +
                        (sample.clearance < doorstep ? reach : 0);
    if (away < least) nearest = sample.at;
    least = std::min(least, away);
  }
  return nearest;
}

}  // namespace voxway::auditing
