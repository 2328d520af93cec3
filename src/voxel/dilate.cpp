// Dilation and erosion by a ball. A small ball is stamped row by row, 64 cells at a time. A large one is a
// threshold on the distance field, whose cost does not depend on the radius.
#include <algorithm>
#include <cmath>
#include <optional>

#include "base/parallel.hpp"
#include "base/sort_stably.hpp"
#include "voxel/rows.hpp"
#include "voxel/spacing.hpp"
#include "voxway/voxel.hpp"

namespace voxway {
namespace voxel {
namespace {

/// Stamping this many rows takes about as long as measuring distances.
constexpr double most_ball_rows = 500;

/// Keeps a cell that lies exactly on the ball, such as three cells of 0.1 at a radius of 0.3, inside it.
constexpr double rounding_allowance = 1 + 5e-7;

/// The rows of a ball, longest first. `x` is how far a row reaches to each side. Nothing if there are many.
std::optional<std::vector<Cell>> ball_rows(double radius, Point spacing, bool is_2d) {
  const Point reach = {radius / spacing.x, radius / spacing.y, is_2d ? 0 : radius / spacing.z};
  if (reach.x + (2 * std::floor(reach.y) + 1) * (2 * std::floor(reach.z) + 1) > most_ball_rows) return {};
  std::vector<Cell> rows;
  for (int z = -static_cast<int>(reach.z); z <= reach.z; ++z) {
    for (int y = -static_cast<int>(reach.y); y <= reach.y; ++y) {
      const double left = radius * radius - y * spacing.y * y * spacing.y - z * spacing.z * z * spacing.z;
      if (left >= 0) rows.push_back({static_cast<int>(std::sqrt(left) / spacing.x), y, z});
    }
  }
  sort_stably(rows.begin(), rows.end(), [](Cell a, Cell b) { return a.x > b.x; });
  return rows;
}

/// Joins the rows of slice `z + offset.z`, moved by `offset.y`, to `slice`.
void join_rows(const BitGrid& solid, const BorderedRows& rows, int z, Cell offset, Word* slice) {
  const Size size = solid.size();
  const std::size_t words = solid.words_per_row();
  for (int y = 0, count = 0; y < size.y; y += count) {
    const Cell from = Cell{0, y, z} + offset;
    count = size.contains({0, from.y, from.z}) ? size.y - std::max(y, from.y) : 1;
    const Word* const source = rows.row(from.y, from.z);
    Word* const target = slice + y * words;
    for (std::size_t i = 0, end = count * words; i < end; ++i) target[i] |= source[i];
  }
}

/// Grows each row of a slice by one cell to each side.
void widen(const BitGrid& solid, const BorderedRows& rows, Word* slice) {
  std::vector<Word> old(solid.words_per_row());
  for (int y = 0; y < solid.size().y; ++y, slice += old.size()) {
    std::copy_n(slice, old.size(), old.data());
    for (std::size_t w = 0; w < old.size(); ++w)
      slice[w] |= rows.before(old.data(), w) | rows.after(old.data(), w);
    slice[old.size() - 1] &= solid.last_word_mask();
  }
}

/// As in Horner's rule, each widening serves all the rows that were joined before it.
BitGrid stamp(const BitGrid& solid, const std::vector<Cell>& ball, Border border) {
  BitGrid result(solid.size());
  const BorderedRows rows(solid, border);
  parallel_for(solid.size().z, [&](std::size_t layer) {
    const int z = static_cast<int>(layer);
    Word* const slice = result.row(0, z).data();
    auto row = ball.begin();
    for (int reach = row->x; reach >= 0; --reach) {
      for (; row != ball.end() && row->x == reach; ++row) join_rows(solid, rows, z, *row, slice);
      if (reach > 0) widen(solid, rows, slice);
    }
  });
  return result;
}

BitGrid threshold(const Grid3D<float>& field, double radius) {
  const Size size = field.size();
  BitGrid result(size);
  parallel_for(size.z, [&](std::size_t layer) {
    for (Cell c = {0, 0, static_cast<int>(layer)}; c.y < size.y; ++c.y) {
      const float* const distances = &field[c];
      Word* const row = result.row(c.y, c.z).data();
      for (int first = 0; first < size.x; first += word_bits) {
        Word word = 0;
        for (int x = std::min(first + word_bits, size.x); x-- > first;)
          word = word << 1 | Word{distances[x] <= radius};
        row[first / word_bits] = word;
      }
    }
  });
  return result;
}

}  // namespace
}  // namespace voxel

BitGrid dilate(const BitGrid& solid, double radius, const DistanceOptions& options) {
  voxel::check_spacing(options.spacing);
  const double reach = radius * voxel::rounding_allowance;
  if (!(reach >= 0 && std::isfinite(reach))) throw Error("radius must be a finite number, at least 0");
  if (solid.empty()) return solid;
  const auto ball = voxel::ball_rows(reach, options.spacing, solid.size().z == 1);
  return ball ? voxel::stamp(solid, *ball, options.border)
              : voxel::threshold(distance_field(solid, options), reach);
}

BitGrid erode(const BitGrid& solid, double radius, const DistanceOptions& options) {
  const Border border = options.border == Border::wrap   ? Border::wrap
                        : options.border == Border::fill ? Border::ignore
                                                         : Border::fill;
  return invert(dilate(invert(solid), radius, {options.spacing, border}));
}

BitGrid invert(BitGrid solid) {
  const std::span<voxel::Word> words = solid.words();
  for (voxel::Word& word : words) word = ~word;
  for (std::size_t end = words.size(); end > 0; end -= solid.words_per_row())
    words[end - 1] &= solid.last_word_mask();
  return solid;
}

}  // namespace voxway
