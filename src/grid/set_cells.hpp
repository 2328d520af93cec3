// The set cells of a BitGrid, without a look at the others.
#pragma once

#include <bit>

#include "voxway/grid.hpp"

namespace voxway {

/// Calls `visit(cell)` for each set cell, in the order of their indices.
template <class Visit>
void for_each_set(const BitGrid& grid, const Visit& visit) {
  for (int z = 0; z < grid.size().z; ++z) {
    for (int y = 0; y < grid.size().y; ++y) {
      for (std::size_t i = 0; i < grid.words_per_row(); ++i) {
        for (std::uint64_t bits = grid.row(y, z)[i]; bits != 0; bits &= bits - 1) {
          visit(Cell{int(i * 64) + std::countr_zero(bits), y, z});
        }
      }
    }
  }
}

}  // namespace voxway
