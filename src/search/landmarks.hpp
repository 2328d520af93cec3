// Lower bounds on costs that allow for walls, from the triangle inequality.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "search/cell_search.hpp"
#include "search/regions.hpp"

namespace voxway::search {

/// The cost from each cell of a slice to some cells round the edge of its largest region.
class Landmarks {
 public:
  /// Larger grids go without, since each cell takes about 100 bytes.
  static constexpr Index most_cells = 1 << 22;
  /// Roughly how many jump points a batch has to expand for construction to repay itself.
  static double price(const BitGrid& solid);

  /// Needs equal weights, and Moves::can_prune().
  Landmarks(const BitGrid& solid, const Lattice& lattice, const Regions& regions);

  /// Bounds for one search, from the few landmarks that suit its ends best.
  class Estimator {
   public:
    /// Both ends lie in one region.
    Estimator(const Landmarks& landmarks, Node start, Node goal);

    /// No path from this node to the goal costs less.
    [[nodiscard]] double bound(Node node) const {
      float most = 0;
      for (const Chosen& landmark : chosen_)
        most = std::max(most, std::abs(landmark.costs[node] - landmark.to_goal));
      return most - rounding_;
    }

   private:
    struct Chosen {
      const float* costs;
      float to_goal;
    };

    std::array<Chosen, 4> chosen_;
    double rounding_;
  };

 private:
  static constexpr std::size_t count = 24;

  std::array<std::vector<float>, count> costs_;  // For each node. 0 in the other regions.
  double rounding_ = 0;                          // What floats can add to a difference.
};

}  // namespace voxway::search
