// What a careful programmer writes with one byte for each cell.
#pragma once

#include <cstdint>
#include <vector>

#include "voxway/voxel.hpp"

namespace voxway::bench {

using Bytes = Grid3D<std::uint8_t>;

/// B3/S45 on 26 neighbours with an empty border, as a separable sum that stays in the cache.
void byte_life_step(const Bytes& cells, Bytes& next);

/// One quad for each side of a solid cell that meets air.
std::vector<Quad> cull_faces(const Bytes& cells);

}  // namespace voxway::bench
