// Says why there is no route: the worst barrier on the minimax path.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "explain/barrier_graph.hpp"
#include "explain/ground.hpp"

namespace voxway::explain {

struct WhyNames {
  std::function<std::string(const scene::Triangle&)> of_triangle;
  std::function<std::string(std::size_t)> of_closed_zone;  ///< By its index in Scene::closed.
};

/// Of all the ways to a goal, takes the one whose worst obstacle comes closest to fitting, and describes that
/// obstacle, and each of the others. Why::text is left to `sentence`.
Why explain(const Ground& ground, const BarrierGraph& barrier_graph, const navmesh::Position& from,
            std::span<const navmesh::Position> goals, const Agent& agent, const WhyNames& names);

}  // namespace voxway::explain
