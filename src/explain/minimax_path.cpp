#include "explain/minimax_path.hpp"

#include <algorithm>
#include <utility>

#include "base/per_thread.hpp"
#include "search/heap.hpp"

namespace voxway::explain {
namespace {

constexpr Agent person = {};

bool can_be_walked(const Barrier& barrier) {
  if (barrier.ratio == 0 || barrier.kind == Why::Kind::closed) return true;
  if (barrier.kind == Why::Kind::too_low) return barrier.has >= person.height;
  if (barrier.kind == Why::Kind::too_steep) return barrier.has <= person.slope;
  return !barrier.ledge && barrier.has <= person.step + height_tolerance;
}

class MinimaxSearch {
 public:
  std::optional<std::vector<Move>> find(const Ground& ground, const BarrierGraph& graph,
                                        const navmesh::Position& from,
                                        std::span<const navmesh::Position> goals, const Agent& agent) {
    ground_ = &ground;
    graph_ = &graph;
    agent_ = &agent;
    goals_.reset(graph.node_count());
    for (const navmesh::Position& goal : goals) goals_.mark(graph.node_of(ground_->triangle_of(goal)));
    labels_.resize(std::max(labels_.size(), graph.node_count()));
    const bool less_able = agent.radius > person.radius || agent.step < person.step ||
                           agent.slope < person.slope || agent.height > person.height;
    walked_ = less_able;
    auto level = find_level(graph.node_of(ground_->triangle_of(from)));
    if (!level && std::exchange(walked_, false))
      level = find_level(graph.node_of(ground_->triangle_of(from)));
    return level ? std::optional(fewest_barriers(from, *level)) : std::nullopt;
  }

 private:
  struct Label {
    double cost;
    Vec2 at;  // Where the node was entered.
    Move move;
  };

  /// Calls `visit(node, ratio, move)` for each arc from a node whose ratio is at most `level`, and for few
  /// others.
  template <class Visit>
  void for_each_arc(std::uint32_t node, float level, Visit visit) const {
    constexpr double least_tread = 0.15;
    bool on_stairs = false;
    const auto ways = graph_->ways_from(node);
    for (std::uint32_t i = 0; i < ways.size() && (walked_ || ways[i].ratio <= level); ++i) {
      const Barrier& barrier = graph_->barrier_of(ways[i]);
      if (walked_ && !can_be_walked(barrier)) continue;
      on_stairs = on_stairs || (walked_ && barrier.kind == Why::Kind::step_too_high);
      visit(ways[i].to, ways[i].ratio, Move{Move::By::way, node, i});
    }
    const std::int32_t triangle = graph_->triangle_of(node);
    if (triangle < 0) return;
    const double least_width = !walked_    ? 4 * outline_tolerance(1)
                               : on_stairs ? least_tread
                                           : 2 * person.radius;
    for (std::uint32_t edge = 3 * triangle; edge < 3U * triangle + 3; ++edge) {
      const clearance::HalfEdge& portal = ground_->clearance().half_edges()[edge];
      if (portal.twin < 0 || (!portal.fits(ground_->radius()) && portal.width < least_width)) continue;
      visit(graph_->node_of(portal.twin / 3),
            portal.fits(ground_->radius()) ? 0 : float(2 * ground_->radius() / portal.width),
            Move{Move::By::portal, node, edge});
    }
    ground_->for_each_ride(triangle, {.closed = true}, [&](std::uint32_t stop, std::int32_t to) {
      visit(graph_->node_of(to), ride_barrier(*ground_, stop, *agent_).ratio,
            Move{Move::By::ride, node, stop});
    });
  }

  /// A flood that always goes on through the barrier with the lowest ratio at its edge.
  std::optional<float> find_level(std::uint32_t start) {
    seen_.reset(graph_->node_count());
    open_.clear();
    open_.push({0, start});
    while (!open_.empty()) {
      const auto [level, first] = open_.pop();
      queue_.assign(seen_.mark(first) ? 1 : 0, first);
      while (!queue_.empty()) {
        const std::uint32_t node = queue_.back();
        queue_.pop_back();
        if (goals_.has(node)) return float(level);
        for_each_arc(node, float(infinity), [&, flooded = level](std::uint32_t to, float ratio, Move) {
          if (ratio > flooded && !seen_.has(to)) open_.push({ratio, to});
          if (ratio <= flooded && seen_.mark(to)) queue_.push_back(to);
        });
      }
    }
    return {};
  }

  [[nodiscard]] Vec2 place_of(const Move& move) const {
    if (move.by == Move::By::ride) return ground_->links().stops()[move.index].position.at;
    if (move.by == Move::By::way)
      return plan(graph_->barrier_of(graph_->ways_from(move.from)[move.index]).at);
    return centre_of(ground_->clearance().ends_of(std::int32_t(move.index)));
  }

  /// Dijkstra's search, in which a barrier costs a long walk. A goal can be reached at this level.
  std::vector<Move> fewest_barriers(const navmesh::Position& from, float level) {
    constexpr double detour = 100;
    std::uint32_t node = graph_->node_of(ground_->triangle_of(from));
    seen_.reset(graph_->node_count());
    seen_.mark(node);
    labels_[node] = {0, from.at, {Move::By::start, 0, 0}};
    open_.clear();
    while (!goals_.has(node)) {
      for_each_arc(node, level, [&](std::uint32_t to, float ratio, Move move) {
        if (ratio > level || (seen_.has(to) && labels_[to].cost <= labels_[node].cost)) return;
        const Vec2 at = place_of(move);
        const double cost = labels_[node].cost + distance(labels_[node].at, at) + detour * ratio;
        if (!seen_.mark(to) && cost >= labels_[to].cost) return;
        labels_[to] = {cost, at, move};
        open_.push({cost, to});
      });
      while (open_.top().first > labels_[open_.top().second].cost) open_.pop();
      node = open_.pop().second;
    }
    std::vector<Move> path;
    for (; labels_[node].move.by != Move::By::start; node = labels_[node].move.from)
      path.push_back(labels_[node].move);
    return path;
  }

  const Ground* ground_ = nullptr;
  const BarrierGraph* graph_ = nullptr;
  const Agent* agent_ = nullptr;
  bool walked_ = false;  // Only the arcs that a person could walk are taken.
  VisitedSet seen_;
  VisitedSet goals_;
  std::vector<Label> labels_;
  std::vector<std::uint32_t> queue_;
  Heap<std::pair<double, std::uint32_t>> open_;
};

}  // namespace

Barrier ride_barrier(const Ground& ground, std::uint32_t stop, const Agent& agent) {
  const Link& link = ground.links().link_of(stop);
  const Point at = ground.links().stops()[stop].position.point();
  if (!agent.stairs && site::has_steps(link.kind)) return {2, Why::Kind::step_too_high, 0, at};
  return {link.closed ? 1.0F : 0.0F, Why::Kind::closed, 0, at};
}

std::optional<std::vector<Move>> find_minimax_path(const Ground& ground, const BarrierGraph& barrier_graph,
                                                   const navmesh::Position& from,
                                                   std::span<const navmesh::Position> goals,
                                                   const Agent& agent) {
  VOXWAY_PER_THREAD(search, MinimaxSearch);
  return search.find(ground, barrier_graph, from, goals, agent);
}

}  // namespace voxway::explain
