// One generation of Life.
#pragma once

#include <cstdint>

#include "voxway/grid.hpp"

namespace voxway::voxel {

struct LifeRule {
  std::uint32_t birth = 0;  ///< Bit n is set if a cell is born with n live neighbours.
  std::uint32_t survival = 0;
  int neighbours = 26;  ///< 4, 8, 6, 18 or 26.
};

/// Overwrites `next`, which has the size of `cells`.
void life_step(const BitGrid& cells, const LifeRule& rule, Border border, BitGrid& next);

}  // namespace voxway::voxel
