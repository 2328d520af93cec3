// Finds the obstacle that comes closest to letting a route through.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "explain/barrier_graph.hpp"
#include "path/query.hpp"

namespace voxway {

struct WhyNames {
  std::function<std::string(const Triangle&)> of_triangle;
  std::function<std::string(std::size_t)> of_closed_zone;  ///< By its index in Source::closed.
};

/// Of all the ways to a goal, takes the one whose worst obstacle is the mildest, and describes that obstacle.
Why explain(const Network& network, const Barriers& barriers, const Source& source, const Spot& from,
            std::span<const Spot> goals, const Agent& agent, const WhyNames& names);

}  // namespace voxway
