// Harabor and Grastien, Improving Jump Point Search, 2014: straight scans test a word of cells at a time, and
// the cells of a diagonal are never queued. With 4 neighbours, moves along y take the place of diagonals.
#include "search/jump_points.hpp"

#include "base/compiler.hpp"
#include "search/frontier.hpp"
#include "search/scratch.hpp"

namespace voxway::search {
namespace {

constexpr int first_of_slice = 9;  // The lowest Move with no z.

/// Where a straight scan ended.
struct Scan {
  int free;  ///< So many cells ahead are free, at least.
  int jump;  ///< The steps to a cell where a path may have to turn, or 0.
};

template <Corners corners>
VOXWAY_INLINE inline Scan scan(const Lanes::Lane& lane, std::int64_t position) {
  constexpr int reach = Lanes::Lane::reach;
  constexpr std::uint64_t valid = (std::uint64_t{2} << reach) - 1;
  const std::uint8_t* window = lane.bytes() + (position >> 3);
  const int shift = position & 7;
  // A path that cuts corners turns one cell before the opening, and the scan's own cell is dealt with.
  std::uint64_t wanted = corners == Corners::strict ? valid : valid & ~std::uint64_t{2};
  for (int passed = 0;; passed += reach, window += reach / 8, wanted = valid) {
    const std::uint64_t walls = load_bits(window) >> shift;
    const std::uint64_t left = load_bits(window - lane.row_bytes()) >> shift;
    const std::uint64_t right = load_bits(window + lane.row_bytes()) >> shift;
    const std::uint64_t openings = ((left << 1 & ~left) | (right << 1 & ~right)) & wanted;
    const std::uint64_t stops = (walls & valid) | openings;
    if (stops == 0) continue;
    const int bit = std::countr_zero(stops);
    const int steps = passed + bit;
    const int blocked = int(walls >> bit & 1);
    const bool turns = corners == Corners::any ? (openings >> bit & 1) != 0 : blocked == 0;
    return {steps - blocked, !turns ? 0 : corners == Corners::strict ? steps : steps - 1};
  }
}

}  // namespace

template <Corners corners, bool diagonals>
class JumpPoints::Search {
 public:
  Search(const JumpPoints& map, const Lattice& lattice, const Landmarks* landmarks, SearchRequest& request)
      : map_(map), lattice_(lattice), request_(request), goal_(request.to) {
    if (landmarks != nullptr)
      estimator_.emplace(*landmarks, lattice.bricks.node(request.from), lattice.bricks.node(goal_));
  }

  bool run() {
    const Bricks& bricks = lattice_.bricks;
    frontier_->start(bricks.count());
    origin_ = request_.from;
    reach(request_.from, 0, stay);
    if (!frontier_->run_to(bricks.node(goal_), [&](Node node) { return expand(node); })) return false;
    for (Cell cell = goal_; cell != request_.from;) {
      const Cell before = frontier_->from(bricks.node(cell)).cell();
      const Cell offset = cell - before;
      const std::array<Leg, 2> legs = diagonals
                                          ? diagonal_first(offset)
                                          : std::array{Leg{move_of({0, sign(offset.y)}), std::abs(offset.y)},
                                                       Leg{move_of({sign(offset.x), 0}), std::abs(offset.x)}};
      request_.legs.insert(request_.legs.end(), {legs[1], legs[0]});
      cell = before;
    }
    std::reverse(request_.legs.begin(), request_.legs.end());
    return true;
  }

 private:
  /// The jump point before this one, and the last move from there.
  struct Arrival {
    int x;
    int y;
    Move move;

    [[nodiscard]] Cell cell() const { return {x, y}; }
  };

  [[nodiscard]] Cube onward(Move last, Cell cell) const {
    const Cube walls = lattice_.walls.around(cell) >> first_of_slice;
    return Cube{map_.onward_[last - first_of_slice][walls]} << first_of_slice;
  }

  bool expand(Node node) {
    origin_ = lattice_.bricks.cell(node);
    const double cost = frontier_->cost(node);
    for (Cube open = onward(frontier_->from(node).move, origin_); open != 0; open &= open - 1) {
      const auto move = Move(std::countr_zero(open));
      const Cell step = move_offsets[move];
      if (step.y == 0 || (diagonals && step.x == 0)) {
        const Lanes::Lane& lane = map_.lanes_.along(step);
        go_straight(lane, lane.position(origin_), origin_, step, cost);
      } else {
        sweep(move, cost);
      }
    }
    return request_.expand(origin_);
  }

  void reach(Cell cell, double cost, Move move) {
    const Node node = lattice_.bricks.node(cell);
    frontier_->reach(node, cost, {origin_.x, origin_.y, move}, [&] {
      const double open = lattice_.moves.open_distance(cell, goal_);
      return cost + (estimator_ ? std::max(open, estimator_->bound(node)) : open);
    });
  }

  /// Queues the goal or the next jump point in a straight line. Returns whether the first step is free.
  VOXWAY_INLINE bool go_straight(const Lanes::Lane& lane, std::int64_t position, Cell cell, Cell step,
                                 double cost) {
    const Scan found = scan<corners>(lane, position);
    int steps = found.jump;
    if (step.x != 0 ? cell.y == goal_.y : cell.x == goal_.x) {
      const int to_goal = (goal_.x - cell.x) * step.x + (goal_.y - cell.y) * step.y;
      if (to_goal > 0 && to_goal <= found.free) steps = to_goal;
    }
    if (steps > 0) {
      const Move move = move_of(step);
      reach({cell.x + steps * step.x, cell.y + steps * step.y},
            cost + steps * lattice_.moves.rounded_length(move), move);
    }
    return found.free > 0;
  }

  /// Repeats a legal move from the cell being expanded, and scans to both sides after each step.
  void sweep(Move move, double cost) {
    const Cell step = move_offsets[move];
    const Cell first_way{diagonals ? step.x : -1, 0};
    const Cell second_way = diagonals ? Cell{0, step.y} : Cell{1, 0};
    const Lanes::Lane& first_lane = map_.lanes_.along_x(first_way.x);
    const Lanes::Lane& second_lane = map_.lanes_.along(second_way);
    const double length = lattice_.moves.rounded_length(move);
    for (Cell cell = origin_ + step;; cell = cell + step) {
      cost += length;
      if (cell.x == goal_.x && cell.y == goal_.y) return reach(cell, cost, move);
      Cube open = 0;
      if constexpr (corners != Corners::strict) {
        open = onward(move, cell);
        if ((open & ~lattice_.moves.onward(move, 0)) != 0) return reach(cell, cost, move);
      }
      const bool first_free = go_straight(first_lane, first_lane.position(cell), cell, first_way, cost);
      const bool second_free = go_straight(second_lane, second_lane.position(cell), cell, second_way, cost);
      if constexpr (corners != Corners::strict) {
        if ((open >> move & 1) == 0) return;
      } else if ((diagonals && !(first_free && second_free)) || map_.lanes_[cell + step]) {
        return;
      }
    }
  }

  const JumpPoints& map_;
  const Lattice& lattice_;
  SearchRequest& request_;
  Cell goal_;
  std::optional<Landmarks::Estimator> estimator_;
  Cell origin_;  // The cell being expanded.
  Scratch<Frontier<Arrival>> frontier_;
};

JumpPoints::JumpPoints(const BitGrid& solid, const Moves& moves) : lanes_(solid) {
  for (int last = 0; last < 9; ++last) {
    for (Cube walls = 0; walls < 512; ++walls) {
      const Cube open = moves.onward(Move(first_of_slice + last), walls << first_of_slice);
      onward_[last][walls] = std::uint16_t(open >> first_of_slice);
    }
  }
}

bool JumpPoints::search(const Lattice& lattice, const Landmarks* landmarks, SearchRequest& request) const {
  const GridRules& rules = lattice.moves.rules();
  if (rules.neighbours == 4) return Search<Corners::strict, false>(*this, lattice, landmarks, request).run();
  if (rules.corners == Corners::loose)
    return Search<Corners::loose, true>(*this, lattice, landmarks, request).run();
  if (rules.corners == Corners::any)
    return Search<Corners::any, true>(*this, lattice, landmarks, request).run();
  return Search<Corners::strict, true>(*this, lattice, landmarks, request).run();
}

}  // namespace voxway::search
