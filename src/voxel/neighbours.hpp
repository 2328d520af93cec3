// The neighbourhoods that kernels take, by their number of cells.
#pragma once

#include "voxway/grid.hpp"

namespace voxway::voxel {

/// Throws Error unless the count is 4, 8, 6, 18 or 26.
inline int checked_neighbours(int count) {
  return static_cast<int>(Neighbourhood({}, count).offsets().size());
}

/// Whether a neighbourhood stays within its slice.
constexpr bool is_flat(int neighbours) { return neighbours == 4 || neighbours == 8; }

}  // namespace voxway::voxel
