// One member of a crowd, in local coordinates.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "navigator/navigator.hpp"
#include "route/cost_field.hpp"
#include "voxway/crowd.hpp"

namespace voxway::crowd {

/// The way to some goals from everywhere, which all who go there share.
struct Guide {
  std::shared_ptr<const Navigator> navigator;
  route::CostField field;
};

struct Pedestrian {
  Person::State state = Person::State::waiting;
  bool present = false;
  bool stay = false;
  double speed = 0;
  double start = 0;
  std::optional<double> arrived;
  std::shared_ptr<const Guide> guide;
  navmesh::Position at;  ///< Has no polygon if there is no room for them.

  route::Way way;
  double beyond = 0;       ///< The cost from the end of the way's first straight.
  double pace = 1;         ///< The share of their speed that the slope allows.
  double planned_at = -1;  ///< The time at which these were worked out; negative if they have to be again.
  double veer = 0;         ///< How far they turn to the right for those who come the other way.
  Vec2 detour;             ///< The direction round those who stand in the way, or zero.

  Vec2 goal;    ///< The direction of their way, or zero if they stand.
  Vec2 wish;    ///< The direction that they try to take, or zero.
  Vec2 course;  ///< The same, as it follows that with a lag.
  Vec2 velocity;
  Vec2 held_at;           ///< Where they last made headway,
  double held_since = 0;  ///< and when.
  Vec2 heading = {1, 0};
  double rank = infinity;    ///< The lower has right of way.
  std::uint32_t leader = 0;  ///< Whose rank that is: their own, or that of someone whom they make way for.

  std::vector<std::array<Vec2, 2>> walls;  ///< Those near `walls_at`.
  std::optional<Vec2> walls_at;

  struct Riding {
    LinkKind kind;
    std::uint32_t link;
    Point from;
    Point to;
    double begins;
    double ends;
    std::optional<Point> over;
  };
  std::optional<double> queued_at;  ///< Since when they have waited for a ride.
  std::optional<Riding> ride;

  [[nodiscard]] double radius() const { return navmesh().gait().radius; }
  [[nodiscard]] const navmesh::NavMesh& navmesh() const { return guide->navigator->navmesh(); }
  [[nodiscard]] const navmesh::Links& links() const { return guide->navigator->graph().links(); }
  [[nodiscard]] bool is_on_floor() const { return present && !ride; }
};

}  // namespace voxway::crowd
