// Jump point search on rows of bits.
#pragma once

#include <array>
#include <cstdint>

#include "search/cell_search.hpp"
#include "search/landmarks.hpp"

namespace voxway::search {

/// For one slice with equal weights, no wrapping and Moves::can_prune().
class JumpPoints {
 public:
  JumpPoints(const BitGrid& solid, const Moves& moves);

  void set(Cell cell, bool solid) { lanes_.set(cell, solid); }
  /// `landmarks` may be null.
  bool search(const Lattice& lattice, const Landmarks* landmarks, SearchRequest& request) const;

 private:
  template <Corners corners, bool diagonals>
  class Search;

  Lanes lanes_;
  std::array<std::array<std::uint16_t, 512>, 9> onward_;  // Moves::onward, within the slice.
};

}  // namespace voxway::search
