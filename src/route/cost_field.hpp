// The cheapest way from everywhere to the nearest of some goals.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "route/trace.hpp"

namespace voxway::route {

/// How a position is joined to the nearest goal.
struct Way {
  double cost = infinity;
  Vec2 bend = {};            ///< The end of the first straight.
  bool ends = false;         ///< That is the goal.
  std::int32_t boards = -1;  ///< Or it is this stop, and a ride to that one follows.
  std::int32_t alights = -1;
};

/// Immutable. The graph must outlive it.
class CostField {
 public:
  /// `stairs` is as in Agent. Of the tolls, those of portals count.
  CostField(const Graph& graph, std::span<const Position> goals, bool stairs, const Tolls* tolls = nullptr);

  /// Measured over the floor. Infinite where that is cut off.
  [[nodiscard]] double cost_from(const Position& position) const;
  /// Its first straight is measured in plan, and is at least a short stride unless it ends there.
  [[nodiscard]] Way way_from(const Position& position) const;

 private:
  [[nodiscard]] std::span<const Label> labels_in(std::int32_t polygon) const {
    return {labels_.data() + first_label_[polygon], first_label_[polygon + 1] - first_label_[polygon]};
  }

  Trace trace_;
  std::vector<Label> labels_;
  std::vector<std::uint32_t> first_label_;
};

}  // namespace voxway::route
