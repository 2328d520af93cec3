// Numbers for the set cells of a BitGrid.
#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "grid/set_cells.hpp"

namespace voxway::search {

/// Numbers set cells from 0 in the order of their indices, with half a bit of storage for each cell.
class RankedBits {
 public:
  explicit RankedBits(BitGrid bits) : bits_(std::move(bits)) {
    before_.reserve(bits_.words().size());
    for (const std::uint64_t word : bits_.words()) {
      before_.push_back(count_);
      count_ += std::popcount(word);
    }
  }

  [[nodiscard]] const BitGrid& bits() const { return bits_; }
  [[nodiscard]] std::uint32_t count() const { return count_; }

  /// The number of the last set cell at or before `c`.
  [[nodiscard]] std::uint32_t last_up_to(Cell c) const {
    const std::uint64_t* word = &bits_.row(c.y, c.z)[c.x / 64U];
    return before_[word - bits_.words().data()] + std::popcount(*word << (63 - c.x % 64U)) - 1;
  }

  /// The set cells, in order.
  [[nodiscard]] std::vector<Cell> cells() const {
    std::vector<Cell> cells;
    cells.reserve(count_);
    for_each_set(bits_, [&](Cell cell) { cells.push_back(cell); });
    return cells;
  }

 private:
  BitGrid bits_;
  std::vector<std::uint32_t> before_;
  std::uint32_t count_ = 0;
};

}  // namespace voxway::search
