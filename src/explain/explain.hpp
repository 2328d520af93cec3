// Says why there is no route: the worst barrier on the minimax path.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "explain/barrier_graph.hpp"
#include "explain/ground.hpp"

namespace voxway::explain {

/// A door's threshold.
struct Doorway {
  Point middle;
  Vec2 half;  ///< From there to a jamb.
};

struct WhyNames {
  std::function<std::string(const scene::Triangle&)> of_triangle;
  std::function<std::string(std::size_t)> of_closed_zone;  ///< By its index in Scene::closed.
  std::span<const Doorway> doorways = {};
};

/// Whether nobody would take this for a way, even a poor one: a window, a slit or a wall to climb.
inline bool is_far_fetched(const Why& why) {
  constexpr double narrowest = 0.15, lowest = 0.8, highest = 0.65, steepest = 65;
  switch (why.kind) {
    case Why::Kind::too_narrow:
      return why.has < narrowest;
    case Why::Kind::too_low:
      return why.has < lowest;
    case Why::Kind::step_too_high:
      return why.has > highest;
    case Why::Kind::too_steep:
      return why.has > steepest;
    default:
      return why.kind == Why::Kind::disconnected;
  }
}

/// Of all the ways to a goal, takes the one whose worst obstacle comes closest to fitting, and describes that
/// obstacle, and each of the others. Why::text is left to `sentence`.
Why explain(const Ground& ground, const BarrierGraph& barrier_graph, const navmesh::Position& from,
            std::span<const navmesh::Position> goals, const Agent& agent, const WhyNames& names);

/// The same if the agent's own floor tells, so that no barrier graph has to be baked: where a person could
/// walk to a goal, and the agent is only too wide for that way or finds a link closed.
std::optional<Why> explain_on_floor(const Ground& ground, const navmesh::Position& from,
                                    std::span<const navmesh::Position> goals, const Agent& agent,
                                    const WhyNames& names);

}  // namespace voxway::explain
