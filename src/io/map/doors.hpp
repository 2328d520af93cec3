// The doors of a building, and which of them are its exits.
#pragma once

#include <optional>
#include <span>

#include "voxway/model.hpp"

namespace voxway {

/// What a file says of a door. Where it says nothing of `outer`, that is found from the rooms.
struct DoorUse {
  std::optional<bool> outer = {};
  bool fire_exit = false;
};

/// The exits are the fire exits; or else the outer doors on the storey nearest the ground that has any.
/// `uses` has an entry for each door.
void mark_exits(Model& model, std::span<const DoorUse> uses);

/// Level, and square to the door.
Point normal_of(const Door& door, Up up);

/// The room at a point. Null if there is none.
const Place* room_at(const Model& model, Point feet);

}  // namespace voxway
