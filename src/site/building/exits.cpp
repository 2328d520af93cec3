#include "site/building/exits.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "geometry/polygon.hpp"
#include "site/floor_at.hpp"

namespace voxway::site {

Point normal_of(const Door& door, Up up) { return cross(door.along, along_model({0, 1, 0}, up)); }

int sides_indoors(const Door& door, Up up, const std::function<bool(Point)>& is_indoors) {
  const auto leads_in = [&](double side) {
    return std::any_of(depths_beside_a_door.begin(), depths_beside_a_door.end(), [&](double depth) {
      return is_indoors(door.at + normal_of(door, up) * (side * depth));
    });
  };
  return int(leads_in(1)) + int(leads_in(-1));
}

void mark_exits(Model& model, std::span<const DoorUse> uses, double ground) {
  const std::vector<Floor>& floors = model.site.floors;
  const std::span<Door> doors = std::span<Door>(model.site.doors).last(uses.size());
  const auto level_of = [&](const Door& door) {
    const double height = upright(door.at, model.up).y;
    return floors.empty() ? std::round(height) : floors[floor_at(floors, height)].elevation;
  };
  double level = infinity;
  for (std::size_t i = 0; i < doors.size(); ++i) {
    if (uses[i].outer && std::abs(level_of(doors[i]) - ground) < std::abs(level - ground))
      level = level_of(doors[i]);
  }
  for (std::size_t i = 0; i < doors.size(); ++i) {
    const bool is_level = std::abs(level_of(doors[i]) - level) <= storey_tolerance;
    doors[i].exit = uses[i].principal || (uses[i].outer && (is_level || uses[i].fire_exit));
  }
}

}  // namespace voxway::site
