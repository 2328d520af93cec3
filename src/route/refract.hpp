// Moves the points where a leg changes its price from the Steiner points to where they cost least.
#pragma once

#include <cstdint>
#include <vector>

#include "route/funnel.hpp"
#include "route/journey.hpp"

namespace voxway::route {

/// It keeps its storage from one leg to the next.
class Refractor {
 public:
  /// The leg passes each wall on the same side as before, and never comes to cost more in plan.
  void refract(const Graph& graph, Leg& leg);

 private:
  /// A waypoint that may move along a border.
  struct Joint {
    std::int32_t passed;
    Vec2 left;
    Vec2 along;
    double share;
    std::size_t waypoint = 0;
    double diagonal = 0;  // Its row of the equations.
    double coupling = 0;
    double pull = 0;

    [[nodiscard]] Vec2 at() const { return left + along * share; }
  };

  void find_joints(const Graph& graph, const Leg& leg);
  /// Returns the most that any moved.
  double move_joints(const Graph& graph, const Leg& leg);
  double pull_taut(const Graph& graph, const Leg& leg);
  double settle(const Graph& graph, Leg& leg, double least);
  bool flip(const Graph& graph, const Leg& leg, const Joint& joint);

  std::vector<Joint> joints_;
  std::vector<Waypoint> line_;
  FunnelTree tree_;
  Leg flipped_;
};

}  // namespace voxway::route
