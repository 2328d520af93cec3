// The corners of walls, between which shortest paths run straight.
#pragma once

#include <cstdint>
#include <vector>

#include "search/hub_labels.hpp"
#include "search/ranked_bits.hpp"
#include "search/walls.hpp"

namespace voxway::search {

// Whole numbers whose ratio is the square root of 2 to within 1e-8, so that costs fit 32 bits and tie
// exactly.
inline constexpr std::uint32_t straight_cost = 5741;
inline constexpr std::uint32_t diagonal_cost = 8119;

Index count_subgoals(const BitGrid& solid);

/// For 8 neighbours, strict corners and square cells. A subgoal is a free cell with a wall at a diagonal, and
/// none on the two sides between. A taut path only grazes that wall, so it passes the subgoal along one of
/// the two diagonals, its slope, or straight. Subgoals of the other slope are no concern of such a path.
///
/// Two cells are in sight if every ordering of the shortest moves between them is free of walls, and of
/// subgoals of that slope.
class Subgoals {
 public:
  /// Refers to `walls`, which hold the same cells as `solid`.
  Subgoals(const BitGrid& solid, const Walls& walls);

  /// Hops lead to places in this list.
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }

  /// Lists the subgoals in sight of a free cell: all if it ends a path, else those along its own slopes.
  void look_around(Cell from, bool ends_path, std::vector<Hop>& seen) const;
  /// Whether the way that takes its diagonal moves first is free. True for all cells in sight.
  [[nodiscard]] bool is_clear(Cell from, Cell to) const;

 private:
  Subgoals(const BitGrid& solid, const Walls& walls, const std::array<BitGrid, 2>& by_slope);

  [[nodiscard]] const Lanes& stops_along(Cell way) const {
    return stops_[(way.x > 0) == (way.y > 0) ? 0 : 1];
  }
  [[nodiscard]] bool can_cross(Cell from, Cell diagonal) const;
  /// Lists a cell that stopped a scan, unless it is a wall.
  void see(Cell from, Cell stop, std::vector<Hop>& seen) const;
  void look_along(Cell from, Cell diagonal, std::vector<Hop>& seen) const;

  const Walls& walls_;
  RankedBits corners_;
  std::array<Lanes, 2> stops_;  // Walls, and the subgoals of the slope (1, 1) or (1, -1).
  std::vector<Cell> cells_;
};

}  // namespace voxway::search
