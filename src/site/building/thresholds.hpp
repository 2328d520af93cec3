// The floor under doors.
#pragma once

#include "site/building/section.hpp"

namespace voxway::site {

/// Adds floor under a door, to some metres along its normal. By default it spans a thick wall.
void add_threshold(Model& model, const Door& door, double height, Interval depth = {-0.4, 0.4});

/// A floor's finish is mostly drawn room by room, which leaves a trench under each door. This fills it.
void fill_trench(Model& model, const Door& door, const LyingFaces& faces);

}  // namespace voxway::site
