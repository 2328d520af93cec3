// Shortest paths in an undirected graph by look-up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "search/adjacency.hpp"
#include "search/open_list.hpp"

namespace voxway::search {

/// A way to a node, from another or from outside the graph.
struct Hop {
  Node to;
  std::uint32_t cost;
};

/// Each node knows its way to a few hubs, such that any two nodes share a hub on a shortest path between
/// them.
class HubLabels {
 public:
  /// Costs of hops and of paths stay below this.
  static constexpr std::uint32_t far = 1U << 29;

  /// `hops` lists each edge from both its ends. Gives up once its searches have visited `budget` nodes, or on
  /// finding a path that costs `far`.
  static std::optional<HubLabels> build(const Adjacency<Hop>& hops, std::size_t budget);

  /// Sets `path` to the nodes of the cheapest path that comes in by an entrance and leaves by an exit.
  /// Returns false if there is none.
  bool connect(std::span<const Hop> entrances, std::span<const Hop> exits, std::vector<Node>& path) const;

 private:
  class Builder;

  /// The way on from one item of a label towards its hub.
  struct Step {
    Node node;           // Whose label holds the item.
    std::uint32_t next;  // The next node's item for the same hub, or no_node at the hub.
  };

  Adjacency<Hop> labels_;    // Hubs are numbered by importance, so the busy ones share cache lines.
  std::vector<Step> steps_;  // One for each item of `labels_`.
};

}  // namespace voxway::search
