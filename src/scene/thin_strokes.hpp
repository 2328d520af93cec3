// Takes lettering, dimensions and door swings out of a picture of a plan.
#pragma once

#include "voxway/grid.hpp"

namespace voxway::scene {

/// Leaves out the strokes that are thinner than `pixels`.
BitGrid without_thin_strokes(const BitGrid& walls, double pixels);

}  // namespace voxway::scene
