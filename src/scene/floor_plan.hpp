// The size of a floor plan as triangles.
#pragma once

#include <cstdint>

#include "voxway/grid.hpp"

namespace voxway::scene {

/// How many triangles add_plan adds. Counting stops soon after `most`.
std::uint64_t count_plan_triangles(const BitGrid& walls, std::uint64_t most);

}  // namespace voxway::scene
