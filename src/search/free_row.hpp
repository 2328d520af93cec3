// A row of a BitGrid, seen as its free cells.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "voxway/grid.hpp"

namespace voxway::search {

/// The free cells of one row, a word at a time.
class FreeRow {
 public:
  FreeRow(const BitGrid& solid, Cell cell)
      : words_(solid.row(cell.y, cell.z)), last_mask_(solid.last_word_mask()) {}

  /// Bit i says whether the cell `dx` beyond cell i of this word is free. Outside the row none is.
  [[nodiscard]] std::uint64_t word(std::size_t i, int dx = 0) const {
    if (dx < 0) return word(i) << 1 | word(i - 1) >> 63;
    if (dx > 0) return word(i) >> 1 | word(i + 1) << 63;
    if (i >= words_.size()) return 0;
    return i + 1 == words_.size() ? ~words_[i] & last_mask_ : ~words_[i];
  }

 private:
  std::span<const std::uint64_t> words_;
  std::uint64_t last_mask_;
};

}  // namespace voxway::search
