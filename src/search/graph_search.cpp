// A* on a waypoint graph.
//
// Invariant: the estimate never exceeds the remaining cost, so the first path to the goal is the cheapest.
#include <algorithm>
#include <cmath>
#include <string>

#include "base/union_find.hpp"
#include "geometry/vector.hpp"
#include "search/adjacency.hpp"
#include "search/frontier.hpp"
#include "search/scratch.hpp"
#include "voxway/search.hpp"

namespace voxway {

using search::no_node;
using search::Node;

namespace {

constexpr double largest = 1e100;  // Leaves room for squares and sums.

struct Arc {
  Node to;
  double cost;
};

void check_node(std::size_t node, std::size_t count, const std::string& what) {
  if (node < count) return;
  throw Error(what + " is node " + std::to_string(node) + ", but the graph has " + std::to_string(count) +
              " nodes; count from 0");
}

void check(const Graph& graph) {
  if (std::max(graph.nodes.size(), 2 * graph.edges.size()) >= no_node) {
    throw Error("the graph is too large: the limit is 2^32 nodes and 2^31 edges", Error::Code::too_large);
  }
  for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
    if (!(norm(graph.nodes[i]) <= largest)) {
      throw Error("the node at index " + std::to_string(i) + " is out of range; keep it within 1e100 of 0");
    }
  }
  for (std::size_t i = 0; i < graph.edges.size(); ++i) {
    const Graph::Edge& edge = graph.edges[i];
    const auto name = [&] { return "the edge at index " + std::to_string(i); };
    if (const std::size_t end = std::max(edge.from, edge.to); end >= graph.nodes.size()) {
      check_node(end, graph.nodes.size(), "an end of " + name());
    }
    if (edge.cost && !(*edge.cost >= 0 && *edge.cost <= largest)) {
      throw Error("the cost of " + name() + " is out of range; use 0 to 1e100");
    }
  }
}

}  // namespace

struct GraphSearch::State {
  std::vector<Point> nodes;
  search::Adjacency<Arc> arcs;
  std::vector<std::uint32_t> components;  // As if no edge were one-way.
  double least_cost_per_length = largest;

  [[nodiscard]] double estimate(Node node, std::size_t goal, const GraphOptions& options) const {
    if (!options.estimate) return least_cost_per_length * distance(nodes[node], nodes[goal]);
    const double estimate = options.estimate(node, goal);
    if (std::isnan(estimate)) throw Error("the estimate is not a number; return a cost of 0 or more");
    return std::max(estimate, 0.0);
  }
};

GraphSearch::GraphSearch(const Graph& graph) {
  check(graph);
  auto state = std::make_shared<State>();
  state->nodes = graph.nodes;
  std::vector<std::vector<Arc>> arcs(graph.nodes.size());
  UnionFind sets(graph.nodes.size());
  for (const Graph::Edge& edge : graph.edges) {
    const double length = distance(graph.nodes[edge.from], graph.nodes[edge.to]);
    const double cost = edge.cost.value_or(length);
    if (length > 0) state->least_cost_per_length = std::min(state->least_cost_per_length, cost / length);
    arcs[edge.from].push_back({Node(edge.to), cost});
    if (!edge.one_way) arcs[edge.to].push_back({Node(edge.from), cost});
    sets.join(Node(edge.from), Node(edge.to));
  }
  for (const std::vector<Arc>& list : arcs) state->arcs.add_node(list);
  state->components = std::move(sets).leaders();
  state_ = std::move(state);
}

GraphPath GraphSearch::find(std::size_t from, std::size_t to, const GraphOptions& options) const {
  const State& graph = *state_;
  check_node(from, graph.nodes.size(), "the start");
  check_node(to, graph.nodes.size(), "the goal");
  GraphPath path;
  if (graph.components[from] != graph.components[to] && !options.closest) return path;

  const search::Scratch<search::Frontier<Node>> frontier;
  frontier->start(graph.nodes.size());
  frontier->reach(Node(from), 0, no_node, [] { return 0.0; });
  Node nearest = Node(from);
  const auto rating = [&](Node node) {
    return std::pair(distance(graph.nodes[node], graph.nodes[to]), frontier->cost(node));
  };
  const bool found = frontier->run_to(Node(to), [&](Node node) {
    if (options.explored) path.explored.push_back(node);
    if (options.closest && rating(node) < rating(nearest)) nearest = node;
    const double so_far = frontier->cost(node);
    for (const Arc& arc : graph.arcs[node]) {
      const double cost = so_far + arc.cost;
      frontier->reach(arc.to, cost, node, [&] { return cost + graph.estimate(arc.to, to, options); });
    }
    return true;
  });
  if (!found && !options.closest) return path;

  const Node end = found ? Node(to) : nearest;
  path.status = found ? Status::found : Status::partial;
  path.cost = frontier->cost(end);
  for (Node node = end; node != no_node; node = frontier->from(node)) path.nodes.push_back(node);
  std::reverse(path.nodes.begin(), path.nodes.end());
  return path;
}

}  // namespace voxway
