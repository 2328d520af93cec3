#include "explain/minimax_path.hpp"

#include <algorithm>

#include "search/heap.hpp"

namespace voxway {
namespace {

/// A flood that always goes on through the mildest obstacle at its edge.
class MildestWay {
 public:
  std::optional<std::vector<Move>> find(const Network& network, const Barriers& barriers, const Spot& from,
                                        std::span<const Spot> goals, const Agent& agent) {
    seen_.reset(barriers.node_count());
    goals_.reset(barriers.node_count());
    for (const Spot& goal : goals) goals_.mark(barriers.node_of(goal.triangle));
    moves_.resize(std::max(moves_.size(), barriers.node_count()));
    waiting_.clear();
    queue_.clear();
    level_ = 0;
    reach(barriers.node_of(from.triangle), 0, {Move::By::start, 0, 0});
    for (std::size_t head = 0; head < queue_.size() || !waiting_.empty();) {
      if (head == queue_.size()) {
        const Waiting next = waiting_.pop();
        level_ = next.ratio;
        if (next.move.by == Move::By::way) {
          take_ways(barriers, next.move.from, next.move.index);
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
      if (barriers.triangle_of(node) >= 0) leave_triangle(network, barriers, node, agent);
      take_ways(barriers, node, 0);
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
  void take_ways(const Barriers& barriers, std::uint32_t node, std::uint32_t first) {
    const auto ways = barriers.ways_from(node);
    for (std::uint32_t i = first; i < ways.size(); ++i) {
      reach(ways[i].to, ways[i].ratio, {Move::By::way, node, i});
      if (!seen_.has(ways[i].to)) return;
    }
  }

  void leave_triangle(const Network& network, const Barriers& barriers, std::uint32_t node,
                      const Agent& agent) {
    const auto triangle = std::uint32_t(barriers.triangle_of(node));
    for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      const Portal& portal = network.ground().portals()[edge];
      if (portal.twin < 0 || (!network.fits(portal) && portal.width < 4 * outline_tolerance(1))) continue;
      reach(barriers.node_of(portal.twin / 3),
            network.fits(portal) ? 0 : float(2 * network.radius() / portal.width),
            {Move::By::portal, node, edge});
    }
    for (const std::uint32_t stop : network.stops_in(std::int32_t(triangle))) {
      network.for_each_ride(stop, {.closed = true}, [&](std::uint32_t to) {
        reach(barriers.node_of(network.stops()[to].spot.triangle), ride_misfit(network, stop, agent).ratio,
              {Move::By::ride, node, stop});
      });
    }
  }

  Marks seen_;
  Marks goals_;
  std::vector<Move> moves_;
  std::vector<std::uint32_t> queue_;
  Heap<Waiting> waiting_;
  float level_ = 0;
};

}  // namespace

Misfit ride_misfit(const Network& network, std::uint32_t stop, const Agent& agent) {
  const Link& link = network.link_of(stop);
  const Point at = network.stops()[stop].spot.point();
  if (!agent.stairs && (link.kind == LinkKind::stairs || link.kind == LinkKind::escalator)) {
    return {2, Why::Kind::step_too_high, 0, at};
  }
  return {link.closed ? 1.0F : 0.0F, Why::Kind::closed, 0, at};
}

std::optional<std::vector<Move>> find_mildest_way(const Network& network, const Barriers& barriers,
                                                  const Spot& from, std::span<const Spot> goals,
                                                  const Agent& agent) {
  thread_local MildestWay search;
  return search.find(network, barriers, from, goals, agent);
}

}  // namespace voxway
