// The minimax, or bottleneck, path in the barrier graph: the way to a goal whose worst barrier comes closest
// to fitting. It is Dijkstra's search with the maximum in place of the sum.
//
// Invariant: all that can be reached at one ratio is flooded before any arc of a higher ratio is taken.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "explain/barrier_graph.hpp"
#include "path/query.hpp"

namespace voxway {

/// How a node was reached: by a portal, a way among the barriers, or a ride.
struct Move {
  enum class By : std::uint8_t { start, portal, way, ride } by;
  std::uint32_t from;
  std::uint32_t index;  ///< The edge, the way's place among those of `from`, or the stop boarded at.
};

Barrier ride_barrier(const PathQuery& query, std::uint32_t stop, const Agent& agent);

/// The moves from the goal back to the start, or none if there is no way at all.
std::optional<std::vector<Move>> find_minimax_path(const PathQuery& query, const BarrierGraph& barrier_graph,
                                                   const Location& from, std::span<const Location> goals,
                                                   const Agent& agent);

}  // namespace voxway
