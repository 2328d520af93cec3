#include "baselines.hpp"

#include <algorithm>

namespace voxway::bench {
namespace {

using Byte = std::uint8_t;

void add(const Byte* __restrict a, const Byte* __restrict b, const Byte* __restrict c, Byte* __restrict sum,
         std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) sum[i] = a[i] + b[i] + c[i];
}

/// Sums each cell's 3 x 3 square. `rows` has an empty row above and below the slice.
void sum_slice(const Byte* slice, std::size_t width, std::size_t area, Byte* rows, Byte* sums) {
  add(slice, slice + 1, slice + 2, rows + width + 1, area - 2);
  for (std::size_t first = 0; first < area; first += width) {
    rows[width + first] = slice[first] + slice[first + 1];
    rows[width + first + width - 1] = slice[first + width - 2] + slice[first + width - 1];
  }
  add(rows, rows + width, rows + 2 * width, sums, area);
}

void decide(const Byte* __restrict own, const Byte* __restrict below, const Byte* __restrict here,
            const Byte* __restrict above, Byte* __restrict next, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const Byte neighbours = below[i] + here[i] + above[i] - own[i];
    next[i] = (own[i] & ((neighbours | 1) == 5)) | ((own[i] ^ 1) & (neighbours == 3));
  }
}

}  // namespace

void byte_life_step(const Bytes& cells, Bytes& next) {
  const Size size = cells.size();
  const std::size_t width = size.x, area = width * size.y;
  std::vector<Byte> rows(area + 2 * width), below(area), here(area), above(area);
  sum_slice(&cells[Index{0}], width, area, rows.data(), here.data());
  for (int z = 0; z < size.z; ++z) {
    if (z + 1 < size.z) {
      sum_slice(&cells[(z + 1) * area], width, area, rows.data(), above.data());
    } else {
      std::ranges::fill(above, 0);
    }
    decide(&cells[z * area], below.data(), here.data(), above.data(), &next[z * area], area);
    below.swap(here);
    here.swap(above);
  }
}

std::vector<Quad> cull_faces(const Bytes& cells) {
  const Size size = cells.size();
  const std::ptrdiff_t row = size.x, slice = row * size.y;
  std::vector<Quad> quads;
  const Byte* cell = cells.values().data();
  for (int z = 0; z < size.z; ++z) {
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x, ++cell) {
        if (*cell == 0) continue;
        const auto add_face = [&](Axis axis, bool positive) {
          quads.push_back({{x, y, z}, 1, 1, axis, positive, *cell});
        };
        if (x == 0 || cell[-1] == 0) add_face(Axis::x, false);
        if (x + 1 == size.x || cell[1] == 0) add_face(Axis::x, true);
        if (y == 0 || cell[-row] == 0) add_face(Axis::y, false);
        if (y + 1 == size.y || cell[row] == 0) add_face(Axis::y, true);
        if (z == 0 || cell[-slice] == 0) add_face(Axis::z, false);
        if (z + 1 == size.z || cell[slice] == 0) add_face(Axis::z, true);
      }
    }
  }
  return quads;
}

}  // namespace voxway::bench
