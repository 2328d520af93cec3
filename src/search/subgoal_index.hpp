// What GridSearch::prepare() builds for a 2D grid.
#pragma once

#include <optional>
#include <vector>

#include "search/cell_search.hpp"
#include "search/hub_labels.hpp"
#include "search/request.hpp"
#include "search/subgoals.hpp"

namespace voxway::search {

/// Hub labels on the graph of the subgoals that are in sight of each other.
class SubgoalIndex {
 public:
  /// Roughly how many jump points could be expanded in the time of build(). Empty if that is sure to fail.
  static std::optional<double> price(const BitGrid& solid, const Lattice& lattice);
  /// For a grid that JumpPoints can search. Empty unless the rules suit Subgoals, or if the grid is so
  /// cluttered that time and memory would be out of proportion to its size. The result refers to `lattice`.
  static std::optional<SubgoalIndex> build(const BitGrid& solid, const Lattice& lattice);

  bool search(SearchRequest& request) const;

 private:
  SubgoalIndex(Subgoals subgoals, HubLabels labels)
      : subgoals_(std::move(subgoals)), labels_(std::move(labels)) {}

  Subgoals subgoals_;
  HubLabels labels_;
};

}  // namespace voxway::search
