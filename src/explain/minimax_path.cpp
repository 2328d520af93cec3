#include "explain/minimax_path.hpp"

#include <algorithm>

#include "search/heap.hpp"

namespace voxway {
namespace {

/// A flood that always goes on through the barrier with the lowest ratio at its edge.
class MinimaxSearch {
 public:
  std::optional<std::vector<Move>> find(const PathQuery& query, const BarrierGraph& barrier_graph,
                                        const Location& from, std::span<const Location> goals,
                                        const Agent& agent) {
    seen_.reset(barrier_graph.node_count());
    goals_.reset(barrier_graph.node_count());
    for (const Location& goal : goals) goals_.mark(barrier_graph.node_of(goal.triangle));
    moves_.resize(std::max(moves_.size(), barrier_graph.node_count()));
    waiting_.clear();
    queue_.clear();
    level_ = 0;
    reach(barrier_graph.node_of(from.triangle), 0, {Move::By::start, 0, 0});
    for (std::size_t head = 0; head < queue_.size() || !waiting_.empty();) {
      if (head == queue_.size()) {
        const Waiting next = waiting_.pop();
        level_ = next.ratio;
        if (next.move.by == Move::By::way) {
          take_ways(barrier_graph, next.move.from, next.move.index);
        } else {
          reach(next.node, next.ratio, next.move);
        }
        continue;
      }
      std::uint32_t node = queue_[head++];
      if (goals_.has(node)) {
        std::vector<Move> path;
        for (; moves_[node].by != Move::By::start; node = moves_[node].from) path.push_back(moves_[node]);
        return path;
      }
      if (barrier_graph.triangle_of(node) >= 0) leave_triangle(query, barrier_graph, node, agent);
      take_ways(barrier_graph, node, 0);
    }
    return {};
  }

 private:
  struct Waiting {
    float ratio;
    std::uint32_t node;
    Move move;
    bool operator<(const Waiting& other) const { return ratio < other.ratio; }
  };

  void reach(std::uint32_t node, float ratio, Move move) {
    if (seen_.has(node)) return;
    if (ratio > level_) return waiting_.push({ratio, node, move});
    seen_.mark(node);
    moves_[node] = move;
    queue_.push_back(node);
  }

  /// Only the first way that is too hard waits: the rest are harder still.
  void take_ways(const BarrierGraph& barrier_graph, std::uint32_t node, std::uint32_t first) {
    const auto ways = barrier_graph.ways_from(node);
    for (std::uint32_t i = first; i < ways.size(); ++i) {
      reach(ways[i].to, ways[i].ratio, {Move::By::way, node, i});
      if (!seen_.has(ways[i].to)) return;
    }
  }

  void leave_triangle(const PathQuery& query, const BarrierGraph& barrier_graph, std::uint32_t node,
                      const Agent& agent) {
    const auto triangle = std::uint32_t(barrier_graph.triangle_of(node));
    for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      const HalfEdge& portal = query.navmesh().half_edges()[edge];
      if (portal.twin < 0 || (!query.fits(portal) && portal.width < 4 * outline_tolerance(1))) continue;
      reach(barrier_graph.node_of(portal.twin / 3),
            query.fits(portal) ? 0 : float(2 * query.radius() / portal.width),
            {Move::By::portal, node, edge});
    }
    for (const std::uint32_t stop : query.stops_in(std::int32_t(triangle))) {
      query.for_each_ride(stop, {.closed = true}, [&](std::uint32_t to) {
        reach(barrier_graph.node_of(query.stops()[to].location.triangle),
              ride_barrier(query, stop, agent).ratio, {Move::By::ride, node, stop});
      });
    }
  }

  VisitedSet seen_;
  VisitedSet goals_;
  std::vector<Move> moves_;
  std::vector<std::uint32_t> queue_;
  Heap<Waiting> waiting_;
  float level_ = 0;
};

}  // namespace

Barrier ride_barrier(const PathQuery& query, std::uint32_t stop, const Agent& agent) {
  const Link& link = query.link_of(stop);
  const Point at = query.stops()[stop].location.point();
  if (!agent.stairs && (link.kind == LinkKind::stairs || link.kind == LinkKind::escalator)) {
    return {2, Why::Kind::step_too_high, 0, at};
  }
  return {link.closed ? 1.0F : 0.0F, Why::Kind::closed, 0, at};
}

std::optional<std::vector<Move>> find_minimax_path(const PathQuery& query, const BarrierGraph& barrier_graph,
                                                   const Location& from, std::span<const Location> goals,
                                                   const Agent& agent) {
  thread_local MinimaxSearch search;
  return search.find(query, barrier_graph, from, goals, agent);
}

}  // namespace voxway
