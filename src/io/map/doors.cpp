#include "io/map/doors.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "site/site_lookup.hpp"

namespace voxway {

Point normal_of(const Door& door, Up up) { return cross(door.along, site::along_model({0, 1, 0}, up)); }

const Place* room_at(const Model& model, Point feet) {
  const auto is_here = [&](const Place& place) {
    // The first test is quick, and rules out the rooms of other storeys.
    return std::abs(site::upright(place.at - feet, model.up).y) < 2 * site::floor_reach &&
           site::is_in_room(place, feet, model.up);
  };
  const auto found = std::find_if(model.site.places.begin(), model.site.places.end(), is_here);
  return found == model.site.places.end() ? nullptr : &*found;
}

void mark_exits(Model& model, std::span<const DoorUse> uses) {
  constexpr double beyond_the_wall = 0.6;
  std::vector<Door>& doors = model.site.doors;
  if (std::any_of(uses.begin(), uses.end(), [](const DoorUse& use) { return use.fire_exit; })) {
    for (std::size_t i = 0; i < doors.size(); ++i) doors[i].exit = uses[i].fire_exit;
    return;
  }
  const bool stated =
      std::any_of(uses.begin(), uses.end(), [](const DoorUse& use) { return use.outer.value_or(false); });
  const auto level_of = [&](const Door& door) {
    const double height = site::upright(door.at, model.up).y;
    return model.site.floors.empty() ? std::round(height)
                                     : model.site.floors[site::floor_at(model.site.floors, height)].elevation;
  };
  double ground = infinity;
  for (std::size_t i = 0; i < doors.size(); ++i) {
    const Point out = normal_of(doors[i], model.up) * beyond_the_wall;
    doors[i].exit = stated ? uses[i].outer.value_or(false)
                           : (room_at(model, doors[i].at + out) == nullptr) !=
                                 (room_at(model, doors[i].at - out) == nullptr);
    if (doors[i].exit && std::abs(level_of(doors[i])) < std::abs(ground)) ground = level_of(doors[i]);
  }
  for (Door& door : doors) door.exit = door.exit && level_of(door) == ground;
}

}  // namespace voxway
