// The costs from a few far points, which bound the cost between any others (Goldberg and Harrelson,
// "Computing the Shortest Path: A* Search Meets Graph Theory", 2005).
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/compiler.hpp"
#include "route/graph.hpp"

namespace voxway::route {

class AddedVertices;

/// They take every link as open and two-way, so the bounds hold for any search. They also hold in a copy of
/// the graph that has lost floor, or where floor has become dearer.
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

  /// Whether the part that a polygon is in has any.
  [[nodiscard]] bool reach(std::int32_t polygon) const {
    return is_marked_[graph_.nodes()[polygon].part] != 0;
  }
  [[nodiscard]] Aim aim(const Graph& graph, std::span<const Position> goals) const;
  /// Of a straight line in a polygon that nothing has cut.
  [[nodiscard]] float cost_in(std::int32_t polygon, const Position& from, const Position& to) const {
    const Node& node = graph_.nodes()[polygon];
    return float(node.weight * distance(from.at, to.at) + node.climb * std::abs(to.height - from.height));
  }
  /// No more than the cost from an end of a portal to any of the goals.
  [[nodiscard]] float rest_from_vertex(std::int32_t vertex, const Aim& aim, const AddedVertices* added) const;
  [[nodiscard]] float rest_from_point(std::int32_t point, const Aim& aim) const {
    const std::size_t row = vertex_count_ + point;
    return row < costs_.size() ? rest_between(costs_[row], costs_[row], aim) : 0;
  }

 private:
  static float rest_between(const Costs& least, const Costs& most, const Aim& aim) {
    // Four at a time, which compilers make one instruction of.
    std::array<float, 4> rest = {};
    for (std::size_t i = 0; i < count; i += 4) {
      VOXWAY_UNROLL(1)
      for (std::size_t k = 0; k < 4; ++k)
        rest[k] = std::max(rest[k], std::max(least[i + k] - aim.most[i + k], aim.least[i + k] - most[i + k]));
    }
    return std::max(std::max(rest[0], rest[1]), std::max(rest[2], rest[3]));
  }

  const Graph& graph_;
  std::int32_t vertex_count_;
  std::vector<std::uint8_t> is_marked_;  // For each part.
  std::vector<Costs> costs_;  // To each vertex, and then each Steiner point. 0 in a part with no landmarks.
};

/// Bounds on the costs from the landmarks to the vertices that changes have added.
class AddedVertices {
 public:
  struct Entry {
    std::shared_ptr<const Landmarks::Aim> bounds;  ///< Of a point near it.
    float apart = 0;                               ///< The cost from that point.
    std::int32_t origin = -1;
    Vec2 at;
  };

  /// After the graph has taken in a change.
  void update(const Graph& graph, std::span<const std::int32_t> changed, const Landmarks* landmarks);

  /// They are counted from the first that was added. Null if nothing is known.
  [[nodiscard]] const Entry* find(std::size_t vertex) const {
    return vertex < entries_.size() && entries_[vertex].bounds ? &entries_[vertex] : nullptr;
  }

 private:
  std::vector<Entry> entries_;
};

inline float Landmarks::rest_from_vertex(std::int32_t vertex, const Aim& aim,
                                         const AddedVertices* added) const {
  if (vertex < vertex_count_) return rest_between(costs_[vertex], costs_[vertex], aim);
  const AddedVertices::Entry* entry = added->find(vertex - vertex_count_);
  return entry != nullptr ? rest_between(entry->bounds->least, entry->bounds->most, aim) - entry->apart : 0;
}

}  // namespace voxway::route
