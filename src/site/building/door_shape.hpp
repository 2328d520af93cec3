// A door's clear opening and its frame, from its solids.
#pragma once

#include <optional>

#include "voxway/building.hpp"

namespace voxway::site {

struct MeasuredDoor {
  Door door;  ///< Without names.
  Bim::Solid frame;
};

/// Nothing if the door has no shape, or lies flat.
std::optional<MeasuredDoor> measure_door(const Bim::Door& door);

/// Whether a frame can account for the difference. It does where no overall width is stated.
bool agrees_with_overall_width(double clear_width, double overall_width);

}  // namespace voxway::site
