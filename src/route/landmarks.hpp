// The costs from a few far points, which bound the cost between any others (Goldberg and Harrelson,
// "Computing the Shortest Path: A* Search Meets Graph Theory", 2005).
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/lanes.hpp"
#include "route/graph.hpp"

namespace voxway::route {

class AddedVertices;

/// They take every link as open and two-way, so the bounds hold for any search. They also hold in a copy of
/// the graph that has lost floor, or where floor has become dearer.
class Landmarks {
 public:
  static constexpr std::size_t count = 24;
  using Costs = std::array<Lanes, count / 4>;

  /// Bounds on the costs from the landmarks to some goals.
  struct Aim {
    Costs low;
    Costs high;
  };

  explicit Landmarks(const Graph& graph);

  /// Whether the part that a polygon is in has any.
  [[nodiscard]] bool reach(std::int32_t polygon) const {
    return is_marked_[graph_.nodes()[polygon].part] != 0;
  }
  [[nodiscard]] Aim aim(const Graph& graph, const Position& goal) const;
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

  /// No more than the cost to the goals from a point whose own costs are within these bounds.
  static float rest_between(const Costs& low, const Costs& high, const Aim& aim) {
    Lanes rest = all(0);
    for (std::size_t i = 0; i < low.size(); ++i)
      rest = most(most(low[i] - aim.high[i], aim.low[i] - high[i]), rest);
    return std::max(std::max(rest[0], rest[1]), std::max(rest[2], rest[3]));
  }

 private:
  const Graph& graph_;
  std::int32_t vertex_count_;
  std::vector<std::uint8_t> is_marked_;  // For each part.
  std::vector<Costs> costs_;  // To each vertex, and then each Steiner point. 0 in a part with no landmarks.
};

/// Bounds on the costs from the landmarks to the vertices that changes have added.
class AddedVertices {
 public:
  /// After the graph has taken in a change.
  void update(const Graph& graph, std::span<const std::int32_t> changed, const Landmarks* landmarks);

  /// As Landmarks::rest_from_vertex. They are counted from the first that was added.
  [[nodiscard]] float rest_from(std::size_t vertex, const Landmarks::Aim& aim) const {
    if (vertex >= entries_.size() || entries_[vertex].row < 0) return 0;
    const Landmarks::Aim& bounds = rows_[entries_[vertex].row].bounds;
    return Landmarks::rest_between(bounds.low, bounds.high, aim) - entries_[vertex].apart;
  }

 private:
  /// Those of one point, which serve for the vertices near it.
  struct Row {
    Landmarks::Aim bounds;
    int uses = 0;
  };
  struct Entry {
    std::int32_t row = -1;
    std::int32_t origin = -1;
    float apart = 0;  // The cost from that point.
    Vec2 at = {};
  };

  void assign(Entry& entry, const Entry& value);

  std::vector<Entry> entries_;
  std::vector<Row> rows_;
  RangePool row_pool_;
};

inline float Landmarks::rest_from_vertex(std::int32_t vertex, const Aim& aim,
                                         const AddedVertices* added) const {
  return vertex < vertex_count_ ? rest_between(costs_[vertex], costs_[vertex], aim)
                                : added->rest_from(vertex - vertex_count_, aim);
}

}  // namespace voxway::route
