// The search from both ends follows Sadhukhan (A New Approach to Bidirectional Heuristic Search Using Error
// Functions, 2012).
#include "search/cell_search.hpp"

#include <bit>
#include <cmath>

#include "search/frontier.hpp"
#include "search/scratch.hpp"

namespace voxway::search {
namespace {

using CellFrontier = Frontier<Move>;

Move opposite(Move move) { return Move(26 - move); }

/// Calls `visit(move, next cell, its node)` for each move in `open`.
template <class Visit>
void for_each_move(const Lattice& lattice, Cell cell, Cube open, const Visit& visit) {
  for (; open != 0; open &= open - 1) {
    const auto move = Move(std::countr_zero(open));
    const Cell next = lattice.moves.after(cell, move);
    visit(move, next, lattice.bricks.node(next));
  }
}

/// Appends the moves that lead from `cell` back to where the search began.
void trace_back(const Lattice& lattice, const CellFrontier& frontier, Cell cell, std::vector<Leg>& legs) {
  for (Move move; (move = opposite(frontier.from(lattice.bricks.node(cell)))) != stay;) {
    if (legs.empty() || legs.back().move != move) legs.push_back({move, 0});
    ++legs.back().count;
    cell = lattice.moves.after(cell, move);
  }
}

void turn_round(std::vector<Leg>& legs) {
  std::reverse(legs.begin(), legs.end());
  for (Leg& leg : legs) leg.move = opposite(leg.move);
}

/// The estimate that SearchOptions ask for.
class Estimate {
 public:
  Estimate(const Moves& moves, double least_weight, const SearchOptions& options, Cell goal)
      : moves_(moves),
        options_(options),
        goal_(goal),
        least_weight_(least_weight),
        named_(moves.rounded_lengths(), options.heuristic == Heuristic::manhattan ? 1 : 3) {}

  double operator()(Cell cell) const {
    if (options_.estimate) {
      const double estimate = options_.estimate(cell, goal_);
      if (std::isnan(estimate)) throw Error("the estimate is not a number; return a cost of 0 or more");
      return std::max(estimate, 0.0);
    }
    switch (options_.heuristic) {
      case Heuristic::automatic:
        return least_weight_ * moves_.open_distance(cell, goal_);
      case Heuristic::euclidean:
        return least_weight_ * moves_.straight_distance(cell, goal_);
      case Heuristic::none:
        return 0;
      default:
        return least_weight_ * named_(moves_.apart(cell, goal_));
    }
  }

 private:
  const Moves& moves_;
  const SearchOptions& options_;
  Cell goal_;
  double least_weight_;
  OpenDistance named_;
};

/// Two searches that grow towards each other. Each key adds the detour from a side's own end to the usual
/// g + h, so a side that has climbed out of a pocket spares the other from flooding the space around it.
class BothWays {
 public:
  BothWays(const Lattice& lattice, SearchRequest& request)
      : lattice_(lattice), request_(request), ends_{request.from, request.to} {
    for (const int side : {0, 1}) {
      frontiers_[side]->start(lattice.bricks.count());
      frontiers_[side]->reach(lattice.bricks.node(ends_[side]), 0, stay,
                              [&] { return lattice.moves.open_distance(request.from, request.to); });
    }
  }

  bool run() {
    // A turn is long enough to keep the cache warm. It goes to the side whose key has been stuck for less
    // long, since that side is likelier to raise the bound soon.
    constexpr int turn_length = 32;
    std::array<double, 2> keys = {frontiers_[0]->least_key(), frontiers_[1]->least_key()};
    std::array<std::size_t, 2> stuck = {};
    // On any path, a cell's two keys add up to twice the path's cost.
    while (keys[0] + keys[1] < 2 * best_) {
      const int side = stuck[0] <= stuck[1] ? 0 : 1;
      for (int i = 0; i < turn_length; ++i) {
        const Node node = frontiers_[side]->next(2 * best_ - keys[1 - side]);
        if (node == no_node) break;
        const Cell cell = lattice_.bricks.cell(node);
        if (!request_.expand(cell)) return false;
        expand(side, node, cell);
      }
      const double key = frontiers_[side]->least_key();
      stuck[side] = key > keys[side] ? 0 : stuck[side] + 1;
      keys[side] = key;
    }
    if (best_ == infinity) return false;
    trace_back(lattice_, *frontiers_[0], meeting_, request_.legs);
    turn_round(request_.legs);
    trace_back(lattice_, *frontiers_[1], meeting_, request_.legs);
    return true;
  }

 private:
  void expand(int side, Node node, Cell cell) {
    const Moves& moves = lattice_.moves;
    CellFrontier& frontier = *frontiers_[side];
    const double so_far = frontier.cost(node);
    const Cube open = moves.onward(frontier.from(node), lattice_.walls.around(cell));
    for_each_move(lattice_, cell, open, [&](Move move, Cell next, Node next_node) {
      const double cost = so_far + moves.rounded_length(move);
      const bool improved = frontier.reach(next_node, cost, move, [&] {
        const double bound = cost + moves.open_distance(next, ends_[1 - side]);
        return bound < best_ ? bound + (cost - moves.open_distance(next, ends_[side])) : infinity;
      });
      if (!improved) return;
      if (const double total = cost + frontiers_[1 - side]->cost(next_node); total < best_) {
        best_ = total;
        meeting_ = next;
      }
    });
  }

  const Lattice& lattice_;
  SearchRequest& request_;
  std::array<Cell, 2> ends_;
  std::array<Scratch<CellFrontier>, 2> frontiers_;
  double best_ = infinity;
  Cell meeting_;
};

}  // namespace

bool search_one_way(const Lattice& lattice, const Weights& weights, const SearchOptions& options,
                    SearchRequest& request) {
  const Moves& moves = lattice.moves;
  const Estimate estimate(moves, weights.least, options, request.to);
  const Scratch<CellFrontier> frontier;
  frontier->start(lattice.bricks.count());
  frontier->reach(lattice.bricks.node(request.from), 0, stay, [] { return 0.0; });
  const bool found = frontier->run_to(lattice.bricks.node(request.to), [&](Node node) {
    const Cell cell = lattice.bricks.cell(node);
    const double so_far = frontier->cost(node);
    for_each_move(lattice, cell, moves.legal(lattice.walls.around(cell)),
                  [&](Move move, Cell next, Node next_node) {
                    const double cost = so_far + moves.rounded_length(move) * weights[next];
                    frontier->reach(next_node, cost, move, [&] { return cost + estimate(next); });
                  });
    return request.expand(cell);
  });
  if (!found) return false;
  trace_back(lattice, *frontier, request.to, request.legs);
  turn_round(request.legs);
  return true;
}

bool search_both_ways(const Lattice& lattice, SearchRequest& request) {
  return BothWays(lattice, request).run();
}

void flood(const Lattice& lattice, Cell from, const std::function<void(Node, double)>& visit) {
  const Scratch<CellFrontier> frontier;
  frontier->start(lattice.bricks.count());
  frontier->reach(lattice.bricks.node(from), 0, stay, [] { return 0.0; });
  frontier->run_to(no_node, [&](Node node) {
    const Cell cell = lattice.bricks.cell(node);
    const double so_far = frontier->cost(node);
    visit(node, so_far);
    const Cube open = lattice.moves.onward(frontier->from(node), lattice.walls.around(cell));
    for_each_move(lattice, cell, open, [&](Move move, Cell /*next*/, Node next_node) {
      const double cost = so_far + lattice.moves.rounded_length(move);
      frontier->reach(next_node, cost, move, [&] { return cost; });
    });
    return true;
  });
}

}  // namespace voxway::search
