// Rows of bits, and what the border rule puts beyond the edge of a grid.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "voxway/grid.hpp"

namespace voxway::voxel {

using Word = std::uint64_t;
constexpr int word_bits = 64;
constexpr Word all_bits = ~Word{0};

/// The bits from `first` up to, but not including, `end`. There is at least one.
constexpr Word bits_between(int first, int end) {
  return (all_bits << first) & (all_bits >> (word_bits - end));
}

/// Calls `visit(word, mask)` for each word of a row that holds any of the cells from `first` to before `end`.
template <class Visit>
void for_each_word(int first, int end, const Visit& visit) {
  for (int x = first; x < end; x = (x | (word_bits - 1)) + 1) {
    const int word_start = x & -word_bits;
    visit(x / word_bits,
          bits_between(x - word_start, end - word_start < word_bits ? end - word_start : word_bits));
  }
}

/// Reads the rows of a grid that has cells, inside it or not.
class BorderedRows {
 public:
  BorderedRows(const BitGrid& grid, Border border)
      : grid_(grid),
        border_(border),
        last_word_(grid.words_per_row() - 1),
        last_bit_((grid.size().x - 1) % word_bits),
        outside_(grid.words_per_row(), border == Border::fill ? all_bits : 0) {
    outside_.back() &= grid.last_word_mask();
  }

  [[nodiscard]] const Word* row(int y, int z) const {
    if (grid_.size().contains({0, y, z})) return grid_.row(y, z).data();
    if (border_ != Border::wrap) return outside_.data();
    const Cell inside = grid_.size().wrap({0, y, z});
    return grid_.row(inside.y, inside.z).data();
  }

  /// The cells at x - 1 for each cell in word `w` of a row. Padding bits may be set.
  [[nodiscard]] Word before(const Word* row, std::size_t w) const {
    return row[w] << 1 | (w > 0 ? row[w - 1] >> (word_bits - 1) : beyond(row[last_word_] >> last_bit_));
  }
  /// The cells at x + 1.
  [[nodiscard]] Word after(const Word* row, std::size_t w) const {
    return row[w] >> 1 | (w < last_word_ ? row[w + 1] << (word_bits - 1) : beyond(row[0] & 1) << last_bit_);
  }

 private:
  [[nodiscard]] Word beyond(Word opposite) const {
    return border_ == Border::wrap ? opposite : Word{border_ == Border::fill};
  }

  const BitGrid& grid_;
  Border border_;
  std::size_t last_word_;
  int last_bit_;
  std::vector<Word> outside_;
};

}  // namespace voxway::voxel
