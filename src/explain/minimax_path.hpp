// Finds the way to a goal whose worst obstacle comes closest to fitting.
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

Misfit ride_misfit(const Network& network, std::uint32_t stop, const Agent& agent);

/// The moves from the goal back to the start, or none if there is no way at all.
std::optional<std::vector<Move>> find_mildest_way(const Network& network, const Barriers& barriers,
                                                  const Spot& from, std::span<const Spot> goals,
                                                  const Agent& agent);

}  // namespace voxway
