// Takes a leg further from the walls, and rounds its corners.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "navmesh/walk.hpp"
#include "route/journey.hpp"

namespace voxway::route {

/// It keeps its storage from one leg to the next.
class Shaper {
 public:
  /// Keeps `margin` from the walls wherever there is room. With `smooth`, no turn is above 15 degrees
  /// wherever there is room. The leg stays on the navmesh.
  void shape(const Graph& graph, Leg& leg, double margin, bool smooth);

 private:
  /// A line from a corner of the walls, out to the margin or to the middle of the passage.
  struct Spike {
    Vec2 corner;
    Position tip;
    int tries_left = 3;  ///< So that spikes which get in each other's way do not take turns for ever.
  };
  struct Knot {
    Position position;
    std::optional<Vec2> corner = {};  ///< That it goes round. Without one, it stays.
  };

  [[nodiscard]] bool sees(const Position& from, const Position& to) const;
  [[nodiscard]] Position out_from(const Position& wall, Vec2 way, double margin);
  std::optional<Spike>& spike_at(navmesh::WallFinder::Wall wall);
  void step_out();
  bool go_round_spikes(std::size_t knot);
  bool drop_slack();
  void round_corners();
  bool trace(const Graph& graph, Leg& leg) const;

  const navmesh::NavMesh* navmesh_ = nullptr;
  double margin_ = 0;
  std::vector<Knot> knots_;
  std::vector<std::optional<Spike>> spikes_;  // By the wall that starts there, if that has been seen.
  std::vector<Knot> rounded_;
  std::vector<navmesh::WallFinder::Wall> near_;
  std::vector<std::pair<double, Spike*>> cut_;  // By how much a straight cuts from each, most first.
  Leg shaped_;
  VisitedSet seen_;
  navmesh::WallFinder walls_;
};

}  // namespace voxway::route
