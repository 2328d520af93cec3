// Searches that step from each cell to its neighbours, under any rules.
#pragma once

#include <functional>

#include "search/bricks.hpp"
#include "search/moves.hpp"
#include "search/request.hpp"
#include "search/walls.hpp"

namespace voxway::search {

/// The cells of a grid as a graph.
struct Lattice {
  Lattice(const BitGrid& solid, const GridRules& rules)
      : moves(solid.size(), rules), bricks(solid.size()), walls(solid, moves.wraps()) {}

  Moves moves;
  Bricks bricks;
  Walls walls;
};

/// The cost of entering each cell.
struct Weights {
  Grid3D<double> cells;  ///< May be empty if `least` equals `most`.
  double least = 1;      ///< No free cell has a lower weight, and none a higher one than `most`.
  double most = 1;

  [[nodiscard]] bool are_equal() const { return least == most; }
  double operator[](Cell cell) const { return are_equal() ? least : cells[cell]; }
};

/// A* with the heuristic that the options name. Like the other methods, it returns whether there is a path.
bool search_one_way(const Lattice& lattice, const Weights& weights, const SearchOptions& options,
                    SearchRequest& request);

/// Searches from both ends at once. Needs equal weights, and Moves::can_prune().
bool search_both_ways(const Lattice& lattice, SearchRequest& request);

/// Calls `visit(node, cost)` for each cell that `from` can reach. Needs the same as search_both_ways.
void flood(const Lattice& lattice, Cell from, const std::function<void(Node, double)>& visit);

}  // namespace voxway::search
