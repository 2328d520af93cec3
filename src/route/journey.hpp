// A route in plan: the portals that it passes, and where it bends.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "route/graph.hpp"

namespace voxway::route {

struct Waypoint {
  Vec2 at;
  std::int32_t passed = 0;  ///< How many of the leg's portals come before the polygon that it is in.
};

/// A walk. Its line runs from `from` through each waypoint. The last is at `to`.
struct Leg {
  Position from;
  Position to;
  std::vector<std::int32_t> portals = {};
  std::vector<Waypoint> waypoints = {};
  std::int32_t boards = -1;  ///< The stop at `to`, if a ride follows, and the stop that it leads to.
  std::int32_t alights = -1;

  [[nodiscard]] std::int32_t polygon_after(const Graph& graph, std::int32_t passed) const {
    return passed == 0 ? from.polygon : graph.portals()[portals[passed - 1]].to;
  }
};

class Journey {
 public:
  std::size_t goal = 0;
  double cost = 0;  ///< As the search counts it.

  [[nodiscard]] std::span<Leg> legs() { return {legs_.data(), count_}; }
  [[nodiscard]] std::span<const Leg> legs() const { return {legs_.data(), count_}; }
  void clear() { count_ = 0; }
  /// It has the storage of an earlier one.
  Leg& add_leg() {
    if (count_ == legs_.size()) legs_.emplace_back();
    Leg& leg = legs_[count_++];
    leg.portals.clear();
    leg.waypoints.clear();
    leg.boards = leg.alights = -1;
    return leg;
  }

 private:
  std::vector<Leg> legs_;
  std::size_t count_ = 0;
};

}  // namespace voxway::route
