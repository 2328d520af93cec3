// The mildest way through the barrier graph. First the minimax, or bottleneck, level: the least that the
// worst barrier on any way to a goal is from fitting. Then the way at that level with the fewest barriers.
//
// Invariant: all that can be reached at one ratio is flooded before any arc of a higher ratio is taken.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "explain/barrier_graph.hpp"
#include "explain/ground.hpp"

namespace voxway::explain {

/// How a node was reached: by a portal, a way among the barriers, or a ride.
struct Move {
  enum class By : std::uint8_t { start, portal, way, ride } by;
  std::uint32_t from;
  std::uint32_t index;  ///< The edge, the way's place among those of `from`, or the stop boarded at.
};

Barrier ride_barrier(const Ground& ground, std::uint32_t stop, const Agent& agent);

/// The moves from the goal back to the start, or none if there is no way at all. A way that a person could
/// walk is taken before a milder one that nobody would.
std::optional<std::vector<Move>> find_minimax_path(const Ground& ground, const BarrierGraph& barrier_graph,
                                                   const navmesh::Position& from,
                                                   std::span<const navmesh::Position> goals,
                                                   const Agent& agent);

}  // namespace voxway::explain
