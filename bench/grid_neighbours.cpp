// The sum of each cell's 26 neighbours, through Grid3D and through a hand-written triple loop.
#include <cstdint>
#include <random>

#include "base/compiler.hpp"
#include "harness.hpp"
#include "voxway/grid.hpp"

namespace voxway::bench {
namespace {

using Values = Grid3D<std::int32_t>;

/// Both sides visit the same cells: all but the outermost, so that the hand-written loop needs no checks.
template <class Sum>
void for_interior(Values& sums, const Sum& sum) {
  const Size size = sums.size();
  for (int z = 1; z + 1 < size.z; ++z) {
    for (int y = 1; y + 1 < size.y; ++y) {
      for (int x = 1; x + 1 < size.x; ++x) sums[Cell{x, y, z}] = sum(Cell{x, y, z});
    }
  }
}

VOXWAY_NOINLINE void sum_through_grid(const Values& values, Values& sums) {
  const Neighbourhood around(values.size(), 26);
  for_interior(sums, [&](Cell cell) {
    std::int32_t sum = 0;
    values.for_each_neighbour(cell, around, [&](const auto& neighbour) { sum += neighbour.value; });
    return sum;
  });
}

VOXWAY_NOINLINE void sum_by_hand(const Values& values, Values& sums) {
  const std::int32_t* data = values.values().data();
  const std::int64_t row = values.size().x;
  const std::int64_t slice = row * values.size().y;
  for_interior(sums, [&](Cell cell) {
    std::int32_t sum = 0;
    for (int dz = -1; dz <= 1; ++dz) {
      for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
          if (dx != 0 || dy != 0 || dz != 0)
            sum += data[cell.x + dx + (cell.y + dy) * row + (cell.z + dz) * slice];
        }
      }
    }
    return sum;
  });
}

bool compare(Size size) {
  Values values(size);
  std::minstd_rand random;
  for (std::int32_t& value : values.values()) value = std::int32_t(random() % 100);
  Values ours(size);
  Values theirs(size);
  Row row{"Neighbours", "sum of 26 on " + std::to_string(size.x) + "^3",
          "ms",         1e9,
          1e9,          "hand-written triple loop"};
  for (int repeat = 0; repeat < 9; ++repeat) {
    row.ours = std::min(row.ours, 1e3 * seconds([&] { sum_through_grid(values, ours); }));
    row.peer = std::min(*row.peer, 1e3 * seconds([&] { sum_by_hand(values, theirs); }));
  }
  print(row);
  return ours == theirs;
}

}  // namespace
}  // namespace voxway::bench

int main() try { return voxway::bench::compare({128, 128, 128}) ? 0 : 1; } catch (...) {
  return 1;
}
