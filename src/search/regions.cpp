// Connected-component labelling of the free cells, by union-find over their runs along x.
//
// Invariant: two cells with different labels have no path between them.
#include "search/regions.hpp"

#include "base/union_find.hpp"
#include "search/free_row.hpp"

namespace voxway::search {
namespace {

/// Calls `visit(first cell)` for each row.
template <class Visit>
void for_each_row(Size size, const Visit& visit) {
  for (int z = 0; z < size.z; ++z) {
    for (int y = 0; y < size.y; ++y) visit(Cell{0, y, z});
  }
}

BitGrid run_starts(const BitGrid& solid) {
  BitGrid starts(solid.size());
  for_each_row(solid.size(), [&](Cell first) {
    const FreeRow row(solid, first);
    const auto out = starts.row(first.y, first.z);
    for (std::size_t i = 0; i < out.size(); ++i) out[i] = row.word(i) & ~row.word(i, -1);
  });
  return starts;
}

/// Calls `join(a, a + offset)` once for each stretch of such pairs of free cells that starts in this row.
template <class Join>
void join_row(const BitGrid& solid, Cell first, Cell offset, bool wrap, const Join& join) {
  const Size size = solid.size();
  const Cell beside{0, first.y + offset.y, first.z + offset.z};
  if (!wrap && !size.contains(beside)) return;
  const Cell other_first = size.wrap(beside);
  const FreeRow row(solid, first);
  const FreeRow other(solid, other_first);
  std::uint64_t carry = 0;
  for (std::size_t i = 0; i < solid.words_per_row() && other_first != first; ++i) {
    const std::uint64_t pairs = row.word(i) & other.word(i, offset.x);
    for (std::uint64_t starts = pairs & ~(pairs << 1 | carry); starts != 0; starts &= starts - 1) {
      const int x = int(i * 64) + std::countr_zero(starts);
      join(first + Cell{x}, other_first + Cell{x + offset.x});
    }
    carry = pairs >> 63;
  }
  if (!wrap || offset.x == 0) return;
  const Cell edge = first + Cell{offset.x < 0 ? 0 : size.x - 1};
  if (const Cell across = size.wrap(edge + offset); !solid[edge] && !solid[across]) join(edge, across);
}

}  // namespace

Regions::Regions(const BitGrid& solid, const Moves& moves) : runs_(run_starts(solid)) {
  // Under the other corner rules, straight steps can stand in for any diagonal move.
  const int straight = solid.size().z == 1 ? 4 : 6;
  const Neighbourhood around(solid.size(),
                             moves.rules().corners == Corners::any ? moves.rules().neighbours : straight);
  UnionFind sets(runs_.count());
  const auto join = [&](Cell a, Cell b) { sets.join(runs_.last_up_to(a), runs_.last_up_to(b)); };
  for_each_row(solid.size(), [&](Cell first) {
    for (const Cell offset : around.offsets().first(around.offsets().size() / 2)) {
      join_row(solid, first, offset, moves.wraps(), join);
    }
  });
  regions_ = std::move(sets).leaders();
}

std::optional<Cell> Regions::in_largest() const {
  if (regions_.empty()) return {};
  std::vector<std::uint32_t> sizes(regions_.size());
  for (const std::uint32_t region : regions_) ++sizes[region];
  // A region has the number of its first run.
  return runs_.cells()[std::max_element(sizes.begin(), sizes.end()) - sizes.begin()];
}

std::vector<Cell> Regions::nearest(const BitGrid& solid, const Moves& moves, Cell from, Cell target) const {
  const std::uint32_t wanted = region(from);
  std::vector<Cell> cells;
  double least = moves.straight_distance(from, target);
  const auto consider = [&](Cell cell) {
    const double distance = moves.straight_distance(cell, target);
    if (distance > least || solid[cell] || region(cell) != wanted) return;
    if (distance < least) cells.clear();
    least = distance;
    cells.push_back(cell);
  };
  // The nearest cell of a run is level with the target, or else one of its ends.
  for_each_row(solid.size(), [&](Cell first) {
    const Cell level = first + Cell{target.x};
    if (moves.straight_distance(level, target) > least) return;
    consider(level);
    const FreeRow row(solid, first);
    for (std::size_t i = 0; i < solid.words_per_row(); ++i) {
      for (auto ends = row.word(i) & ~(row.word(i, -1) & row.word(i, 1)); ends != 0; ends &= ends - 1) {
        if (const int x = int(i * 64) + std::countr_zero(ends); x != target.x) consider(first + Cell{x});
      }
    }
  });
  return cells;
}

}  // namespace voxway::search
