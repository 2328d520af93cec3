// The costs from a few far points, which bound the cost between any others (Goldberg and Harrelson,
// "Computing the Shortest Path: A* Search Meets Graph Theory", 2005).
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "route/graph.hpp"

namespace voxway::route {

/// They take every link as open and two-way, so the bounds hold for any search.
class Landmarks {
 public:
  static constexpr std::size_t count = 24;
  using Costs = std::array<float, count>;

  /// Bounds on the costs from the landmarks to some goals.
  struct Aim {
    Costs least;
    Costs most;
  };

  explicit Landmarks(const Graph& graph);

  [[nodiscard]] Aim aim(std::span<const Position> goals) const;
  /// No more than the cost from an end of a portal to any of the goals.
  [[nodiscard]] float rest_from_vertex(std::int32_t vertex, const Aim& aim) const {
    // Four at a time, which compilers make one instruction of.
    const Costs& costs = costs_[vertex];
    std::array<float, 4> rest = {};
    for (std::size_t i = 0; i < count; i += 4) {
#pragma GCC unroll 1
      for (std::size_t k = 0; k < 4; ++k)
        rest[k] =
            std::max(rest[k], std::max(costs[i + k] - aim.most[i + k], aim.least[i + k] - costs[i + k]));
    }
    return std::max(std::max(rest[0], rest[1]), std::max(rest[2], rest[3]));
  }
  [[nodiscard]] float rest_from_point(std::int32_t point, const Aim& aim) const {
    return rest_from_vertex(graph_.navmesh().vertex_count() + point, aim);
  }

 private:
  const Graph& graph_;
  std::vector<Costs> costs_;  // To each vertex, and then each Steiner point. 0 in a part with no landmarks.
};

}  // namespace voxway::route
