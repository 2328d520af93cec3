// The moves from a cell, as bit masks over its 3 x 3 x 3 neighbourhood.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "voxway/search.hpp"

namespace voxway::search {

/// An offset of -1, 0 or 1 along each axis, as the number of its bit in a Cube.
using Move = std::uint8_t;
/// One bit for each cell of a 3 x 3 x 3 neighbourhood, x fastest.
using Cube = std::uint32_t;

inline constexpr Move stay = 13;

constexpr Move move_of(Cell offset) { return Move(stay + offset.x + 3 * offset.y + 9 * offset.z); }

inline constexpr std::array<Cell, 27> move_offsets = [] {
  std::array<Cell, 27> offsets;
  for (int k = 0; k < 27; ++k) offsets[k] = {k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1};
  return offsets;
}();

/// The cost between two cells when nothing is in the way.
class OpenDistance {
 public:
  OpenDistance() = default;
  /// `lengths` holds the cost of each Move, and `most_axes` is how many axes one move may change.
  OpenDistance(const std::array<double, 27>& lengths, int most_axes);

  /// `apart` has no negative part. With 18 neighbours and uneven spacing this is a lower bound.
  double operator()(Cell apart) const {
    const auto [x, y, z] = apart;
    if (!even_) return uneven(apart);
    const int most = std::max({x, y, z});
    const int least = std::min({x, y, z});
    const int middle = x - most + y - least + z;
    if (only_pairs_ && most < middle + least) {
      const std::int64_t sum = std::int64_t{x} + y + z;
      const std::int64_t pairs = sum / 2;
      return double(pairs) * pair_ + double(sum % 2) * sorted_[0];
    }
    return most * sorted_[0] + middle * sorted_[1] + least * sorted_[2];
  }

 private:
  [[nodiscard]] double uneven(Cell apart) const;

  bool even_ = true;
  bool only_pairs_ = false;
  double pair_ = 0;
  std::array<double, 3> sorted_ = {};  // What a step adds along the longest, middle and shortest axis.
  std::array<double, 8> extra_ = {};   // What changing a set of axes at once adds to its subsets' lengths.
};

/// What GridRules come to on a grid of one size.
class Moves {
 public:
  /// Throws Error for rules that are out of range, or do not fit the grid.
  Moves(Size size, const GridRules& rules);

  /// The rules in force: never 0 neighbours, and 4 or 8 on one slice.
  [[nodiscard]] const GridRules& rules() const { return rules_; }
  [[nodiscard]] bool wraps() const { return rules_.border == Border::wrap; }

  /// The allowed moves from the middle of `walls`.
  [[nodiscard]] Cube legal(Cube walls) const { return walls == 0 ? all_ : legal_near(walls); }

  /// The legal moves that a search with equal weights needs after arriving by `last`. It leaves out each
  /// cell that the previous cell reaches more cheaply, or as cheaply with a last move of lower rank. Some
  /// shortest path to every cell survives: the one whose last moves have the lowest rank.
  [[nodiscard]] Cube onward(Move last, Cube walls) const {
    return walls == 0 ? onward_in_open_[last] : legal_near(walls) & ~bypassed(last, walls);
  }
  /// Whether onward() may be used. Not if the spacing is so uneven that one step vanishes beside another.
  [[nodiscard]] bool can_prune() const { return can_prune_; }

  [[nodiscard]] double length(Move move) const { return lengths_[move]; }
  /// The length on a binary scale of 32 bits, so that sums are exact and equal paths really tie.
  [[nodiscard]] double rounded_length(Move move) const { return rounded_[move]; }
  [[nodiscard]] const std::array<double, 27>& rounded_lengths() const { return rounded_; }

  /// How far apart two cells are along each axis, the shorter way round.
  [[nodiscard]] Cell apart(Cell a, Cell b) const {
    const Cell d{std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.z - b.z)};
    if (!wraps()) return d;
    return {std::min(d.x, size_.x - d.x), std::min(d.y, size_.y - d.y), std::min(d.z, size_.z - d.z)};
  }
  /// In rounded lengths.
  [[nodiscard]] double open_distance(Cell a, Cell b) const { return open_distance_(apart(a, b)); }
  [[nodiscard]] double straight_distance(Cell a, Cell b) const;

  [[nodiscard]] Cell after(Cell cell, Move move) const {
    return wraps() ? size_.wrap(cell + move_offsets[move]) : cell + move_offsets[move];
  }

 private:
  /// If the cells of `needs` are free, the move in `skips` is not needed.
  struct Bypass {
    Cube needs;
    Cube skips;
  };

  [[nodiscard]] Cube legal_near(Cube walls) const;
  [[nodiscard]] Cube bypassed(Move last, Cube walls) const;
  [[nodiscard]] std::vector<Bypass> find_bypasses(Move last) const;

  Size size_;
  GridRules rules_;
  Cube all_ = 0;
  bool can_prune_;
  std::array<double, 27> lengths_ = {};
  std::array<double, 27> rounded_ = {};
  OpenDistance open_distance_;
  std::array<Cube, 27> onward_in_open_ = {};
  std::array<std::vector<Bypass>, 27> bypasses_;
};

}  // namespace voxway::search
