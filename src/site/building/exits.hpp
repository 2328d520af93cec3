// Which of a building's doors are its exits.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "voxway/model.hpp"

namespace voxway::site {

struct DoorUse {
  bool outer = false;
  bool fire_exit = false;
  bool principal = false;
};

/// The exits are the outer doors at ground level, the principal entrances and the outer fire exits. Ground
/// level is the storey nearest to the height `ground` that has an outer door. `uses` are those of the last
/// doors of the model.
void mark_exits(Model& model, std::span<const DoorUse> uses, double ground = 0);

/// The metres from a door at which its rooms are looked for. A cupboard may be shallow, and a wall thick.
inline constexpr std::array depths_beside_a_door = {0.3, 0.6, 1.0};

/// On how many of its sides a door has the inside of the building.
int sides_indoors(const Door& door, Up up, const std::function<bool(Point)>& is_indoors);

/// Level, and square to the door.
Point normal_of(const Door& door, Up up);

}  // namespace voxway::site
