// A building as one or more files give it, and what can only be settled once all of them are read.
#pragma once

#include <string>
#include <vector>

#include "io/map/doors.hpp"
#include "io/map/venue_level.hpp"
#include "voxway/io.hpp"

namespace voxway {

/// A lift element, or a room that is named as a lift. It is in plan with Y up.
struct LiftShaft {
  std::string name;
  std::vector<Polygon> outline;
  Interval heights;  ///< Of the storeys that it is known to serve.
};

bool is_named_as_lift(const Place& room);

struct Building {
  ModelFile file;
  bool is_bim = false;  ///< Its rooms, doors and lifts still have to be made into floor, exits and links.
  std::vector<DoorUse> door_uses = {};
  std::vector<LiftShaft> lifts = {};
};

/// Joins the parts along the first one's axes. Then adds the floor that is missing, the lifts and the exits.
ModelFile assemble(std::vector<Building> parts);

}  // namespace voxway
