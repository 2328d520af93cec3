// Where the buildings of a site stand, so that work on their rooms does not follow the ground round them.
#pragma once

#include <vector>

#include "geometry/box.hpp"
#include "voxway/model.hpp"

namespace voxway::site {

/// With Y up. It holds no point if the place is no room.
Box box_of(const Place& room, Up up);

/// Boxes of any height, with Y up, that hold all within `margin` of a room or a door. No two overlap.
std::vector<Box> footprints(const Model& model, double margin);

}  // namespace voxway::site
