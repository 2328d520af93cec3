// What GridSearch::prepare() builds for a 2D grid.
#pragma once

#include <optional>
#include <vector>

#include "search/hub_labels.hpp"
#include "search/quest.hpp"
#include "search/subgoals.hpp"

namespace voxway::search {

/// Hub labels on the graph of the subgoals that are in sight of each other.
class SubgoalIndex {
 public:
  /// The grid also has to be one that JumpPoints can search.
  static bool suits(Size size, const GridRules& rules);
  /// Roughly how many jump points could be expanded in the time of build().
  static double price(const BitGrid& solid);
  /// Empty if the grid is so cluttered that the time and memory would be out of proportion to its size.
  /// The result refers to `walls`.
  static std::optional<SubgoalIndex> build(const BitGrid& solid, const Walls& walls);

  bool search(Quest& quest) const;

 private:
  SubgoalIndex(Subgoals subgoals, HubLabels labels)
      : subgoals_(std::move(subgoals)), labels_(std::move(labels)) {}

  Subgoals subgoals_;
  HubLabels labels_;
};

}  // namespace voxway::search
