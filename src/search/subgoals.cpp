// Uras, Koenig and Hernandez, Subgoal Graphs for Optimal Pathfinding in Eight-Neighbor Grids, 2013.
#include "search/subgoals.hpp"

#include "search/free_row.hpp"
#include "search/request.hpp"

namespace voxway::search {
namespace {

BitGrid either(BitGrid a, const BitGrid& b) {
  for (std::size_t i = 0; i < a.words().size(); ++i) a.words()[i] |= b.words()[i];
  return a;
}

std::array<BitGrid, 2> corners_by_slope(const BitGrid& solid) {
  std::array corners = {BitGrid(solid.size()), BitGrid(solid.size())};
  for (int y = 1; y < solid.size().y; ++y) {
    const FreeRow above(solid, {0, y - 1});
    const FreeRow below(solid, {0, y});
    for (std::size_t i = 0; i < solid.words_per_row(); ++i) {
      for (const int dx : {-1, 1}) {
        const std::uint64_t both = above.word(i) & below.word(i);
        corners[dx > 0 ? 1 : 0].row(y - 1)[i] |= both & above.word(i, dx) & ~below.word(i, dx);
        corners[dx > 0 ? 0 : 1].row(y)[i] |= both & below.word(i, dx) & ~above.word(i, dx);
      }
    }
  }
  return corners;
}

}  // namespace

Index count_subgoals(const BitGrid& solid) {
  const auto corners = corners_by_slope(solid);
  return either(corners[0], corners[1]).count();
}

Subgoals::Subgoals(const BitGrid& solid, const Walls& walls)
    : Subgoals(solid, walls, corners_by_slope(solid)) {}

Subgoals::Subgoals(const BitGrid& solid, const Walls& walls, const std::array<BitGrid, 2>& by_slope)
    : walls_(walls),
      corners_(either(by_slope[0], by_slope[1])),
      stops_{Lanes(either(solid, by_slope[0])), Lanes(either(solid, by_slope[1]))},
      cells_(corners_.cells()) {}

bool Subgoals::can_cross(Cell from, Cell diagonal) const {
  const Cube box = 1U << move_of(diagonal) | 1U << move_of({diagonal.x, 0}) | 1U << move_of({0, diagonal.y});
  return (walls_.around(from) & box) == 0;
}

void Subgoals::see(Cell from, Cell stop, std::vector<Hop>& seen) const {
  if (!corners_.bits().at(stop)) return;
  const auto [diagonal, straight] = diagonal_first(stop - from);
  seen.push_back(
      {corners_.last_up_to(stop), diagonal.count * diagonal_cost + straight.count * straight_cost});
}

void Subgoals::look_around(Cell from, bool ends_path, std::vector<Hop>& seen) const {
  seen.clear();
  for (const Cell step : {Cell{-1, 0}, Cell{1, 0}, Cell{0, -1}, Cell{0, 1}}) {
    const int steps =
        std::min(stops_[0].along(step).steps_to_next(from), stops_[1].along(step).steps_to_next(from));
    see(from, from + Cell{steps * step.x, steps * step.y}, seen);
  }
  for (const Cell diagonal : {Cell{-1, -1}, Cell{1, -1}, Cell{-1, 1}, Cell{1, 1}}) {
    if (ends_path || stops_along(diagonal)[from]) look_along(from, diagonal, seen);
  }
}

void Subgoals::look_along(Cell from, Cell diagonal, std::vector<Hop>& seen) const {
  const Lanes& stops = stops_along(diagonal);
  const Lanes::Lane& across = stops.along_x(diagonal.x);
  const Lanes::Lane& down = stops.along_y(diagonal.y);
  // What stops one scan hides all that lies as far or farther in the later ones.
  int limit_x = across.steps_to_next(from);
  int limit_y = down.steps_to_next(from);
  for (Cell cell = from; (limit_x > 1 && limit_y > 1) || can_cross(cell, diagonal);) {
    cell = cell + diagonal;
    if (stops[cell]) return see(from, cell, seen);
    if (const int steps = across.steps_to_next(cell, limit_x); steps < limit_x) {
      limit_x = steps;
      see(from, cell + Cell{steps * diagonal.x, 0}, seen);
    }
    if (const int steps = down.steps_to_next(cell, limit_y); steps < limit_y) {
      limit_y = steps;
      see(from, cell + Cell{0, steps * diagonal.y}, seen);
    }
  }
}

bool Subgoals::is_clear(Cell from, Cell to) const {
  const Lanes& stops = stops_along(to - from);
  const auto [diagonal, straight] = diagonal_first(to - from);
  for (int i = 0; i < diagonal.count; ++i) {
    if (!can_cross(from, move_offsets[diagonal.move])) return false;
    from = from + move_offsets[diagonal.move];
  }
  return straight.count == 0 ||
         stops.along(move_offsets[straight.move]).steps_to_next(from) >= straight.count;
}

}  // namespace voxway::search
