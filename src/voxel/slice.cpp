// Flat views of a grid: one layer, or the top of each column.
#include <algorithm>
#include <bit>
#include <string>

#include "voxel/chunk.hpp"
#include "voxel/rows.hpp"
#include "voxway/voxel.hpp"

namespace voxway {

using voxel::Word;

void voxel::check_slice(Size size, Axis axis, int at) {
  const int count = to_slice_axes(size, axis).z;
  if (at >= 0 && at < count) return;
  throw Error("slice " + std::to_string(at) + " is outside the grid, whose slices along " +
              "xyz"[static_cast<int>(axis)] + " run from 0 to " + std::to_string(count - 1));
}

BitGrid slice(const BitGrid& solid, Axis axis, int at) {
  voxel::check_slice(solid.size(), axis, at);
  const Size size = to_slice_axes(solid.size(), axis);
  BitGrid layer({size.x, size.y, 1});
  for (int row = 0; row < size.y; ++row) {
    if (axis == Axis::x) {
      for (int column = 0; column < size.x; ++column) layer.set({column, row, 0}, solid[{at, column, row}]);
    } else {
      const std::span<const Word> words = axis == Axis::y ? solid.row(at, row) : solid.row(row, at);
      std::copy(words.begin(), words.end(), layer.row(row).begin());
    }
  }
  return layer;
}

Grid3D<int> minimap(const BitGrid& solid, Axis up, const std::optional<Chunk>& window) {
  const Chunk whole = window.value_or(Chunk{{}, solid.size()});
  const Size map_size = to_slice_axes(whole.size, up);
  Grid3D<int> tops({map_size.x, map_size.y, 1}, -1);
  const Chunk part = voxel::clipped(whole, solid.size());
  if (part.size.count() == 0) return tops;
  const Cell corner = to_slice_axes(whole.first, up);
  const int end_y = part.first.y + part.size.y, end_z = part.first.z + part.size.z;
  for (int z = part.first.z; z < end_z; ++z) {
    for (int y = part.first.y; y < end_y; ++y) {
      // A cell with a solid one right above it is no top.
      const bool has_above = up == Axis::y ? y + 1 < end_y : up == Axis::z && z + 1 < end_z;
      voxel::for_each_word(part.first.x, part.first.x + part.size.x, [&](int w, Word mask) {
        const Word above = has_above ? solid.row(y + (up == Axis::y), z + (up == Axis::z))[w] : 0;
        for (Word bits = solid.row(y, z)[w] & mask & ~above; bits != 0; bits &= bits - 1) {
          const Cell top = to_slice_axes(Cell{w * voxel::word_bits + std::countr_zero(bits), y, z}, up);
          tops[Cell{top.x - corner.x, top.y - corner.y, 0}] = top.z;
        }
      });
    }
  }
  return tops;
}

}  // namespace voxway
