// Which free cells can reach each other.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "search/moves.hpp"
#include "search/ranked_bits.hpp"

namespace voxway::search {

/// The components of free space, with one label for each run of free cells along x. Cells in different
/// regions stay apart when walls are added.
class Regions {
 public:
  Regions(const BitGrid& solid, const Moves& moves);

  /// Both cells were free when this was made.
  [[nodiscard]] bool together(Cell a, Cell b) const { return region(a) == region(b); }

  /// A cell of the region that has the most runs. Empty if no cell is free.
  [[nodiscard]] std::optional<Cell> in_largest() const;

  /// The cells of the region of `from` that are nearest to `target`. `solid` is as it was when this was made.
  [[nodiscard]] std::vector<Cell> nearest(const BitGrid& solid, const Moves& moves, Cell from,
                                          Cell target) const;

 private:
  [[nodiscard]] std::uint32_t region(Cell c) const { return regions_[runs_.last_up_to(c)]; }

  RankedBits runs_;  // The first cell of each.
  std::vector<std::uint32_t> regions_;
};

}  // namespace voxway::search
