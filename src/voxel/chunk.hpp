// Boxes of cells and slices, checked against a grid.
#pragma once

#include <algorithm>
#include <cstdint>

#include "voxway/voxel.hpp"

namespace voxway::voxel {

/// The part of a chunk that is inside a grid. It may hold no cells.
inline Chunk clipped(const Chunk& chunk, Size size) {
  const auto inside = [](std::int64_t at, int side) {
    return static_cast<int>(std::clamp<std::int64_t>(at, 0, side));
  };
  const auto length = [&](std::int64_t first, int count, int side) {
    return std::max(0, inside(first + count, side) - inside(first, side));
  };
  const Cell first = chunk.first;
  return {{inside(first.x, size.x), inside(first.y, size.y), inside(first.z, size.z)},
          {length(first.x, chunk.size.x, size.x), length(first.y, chunk.size.y, size.y),
           length(first.z, chunk.size.z, size.z)}};
}

/// Throws Error unless a grid has a slice `at` across `axis`.
void check_slice(Size size, Axis axis, int at);

}  // namespace voxway::voxel
