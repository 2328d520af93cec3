// A door's clear opening and its frame, from its solids.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "voxway/model.hpp"

namespace voxway {

/// Triangles with Z up.
using Solid = std::vector<std::array<Point, 3>>;

struct MeasuredDoor {
  Door door;  ///< Without names.
  Solid frame;
};

/// `opening` is the hole in the wall, and may be empty. Nothing if the door has no shape, or lies flat.
std::optional<MeasuredDoor> measure_door(std::span<const Solid> solids, const Solid& opening);

}  // namespace voxway
