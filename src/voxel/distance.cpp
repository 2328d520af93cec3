// The exact Euclidean distance transform, one axis at a time (Saito and Toriwaki, 1994).
//
// After the first axis, a cell takes the least of `value[q] + (spacing * (p - q))^2` over its line. The best
// q never falls as p rises, so bisection confines it to a short range for each block of cells. Each range is
// then tried in full, for as many lines at once as a vector has lanes.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <memory>
#include <vector>

#include "base/compiler.hpp"
#include "base/parallel.hpp"
#include "voxel/rows.hpp"
#include "voxel/spacing.hpp"
#include "voxway/voxel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "voxel/distance.cpp"
#include "voxel/simd.hpp"

#ifndef VOXWAY_DISTANCE_ONCE
#define VOXWAY_DISTANCE_ONCE
namespace voxway::voxel {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr int block = 8;  // Cells in a byte of a row, and cells of a line that share one range.

/// For each byte and each of its bits, the distance to the nearest set bit of that byte.
constexpr auto within_byte = [] {
  std::array<std::array<float, block>, 256> table = {};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    for (int bit = 0; bit < block; ++bit) {
      const int gap = std::min(std::countr_zero(byte >> bit), std::countl_zero(byte << (31 - bit)));
      table[byte][bit] = byte == 0 ? infinity : static_cast<float>(gap);
    }
  }
  return table;
}();

/// The transform along y or z.
struct Pass {
  Pass(int cells, std::size_t stride, double spacing, Border border, bool is_last)
      : cells(cells),
        stride(stride),
        border(border),
        margin(border == Border::wrap ? cells / 2 : border == Border::fill),
        is_last(is_last),
        squares(2 * (std::size_t{block} + cells + margin) + 1) {
    const auto middle = static_cast<std::ptrdiff_t>(squares.size() / 2);
    for (std::ptrdiff_t k = -middle; k <= middle; ++k)
      squares[middle + k] = static_cast<float>(k * spacing * k * spacing);
  }

  int cells;           ///< Of a line.
  std::size_t stride;  ///< From one cell of a line to the next.
  Border border;
  int margin;  ///< Cells beyond each end of a line that can be the nearest.
  bool is_last;
  std::vector<float> squares;  ///< Of each offset's length. The offset 0 is in the middle.
};

}  // namespace
}  // namespace voxway::voxel
#endif

HWY_BEFORE_NAMESPACE();
namespace voxway::voxel::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, block>;
using Floats = hn::Vec<Tag>;
constexpr Tag tag;
constexpr hn::RebindToSigned<Tag> int_tag;
constexpr int lanes = static_cast<int>(hn::MaxLanes(tag));

constexpr std::int64_t nowhere = std::int64_t{1} << 40;  // Further than any cell.

/// Where the nearest solid cells before and after a row are along x.
std::array<std::int64_t, 2> solids_beyond(std::span<const Word> row, int cells, Border border) {
  if (border == Border::fill) return {-1, cells};
  if (border == Border::ignore) return {-nowhere, nowhere};
  const auto is_set = [](Word word) { return word != 0; };
  const auto first = std::find_if(row.begin(), row.end(), is_set);
  const auto last = std::find_if(row.rbegin(), row.rend(), is_set).base() - 1;
  return {word_bits * (last - row.begin()) + (word_bits - 1 - std::countl_zero(*last)) - cells,
          word_bits * (first - row.begin()) + std::countr_zero(*first) + cells};
}

/// Squared distances along x, for some rows of a slice, straight from their bits.
void measure_rows(const BitGrid& solid, Cell first, int rows, const DistanceOptions& options, float* out) {
  const int cells = solid.size().x;
  const std::int64_t bytes = hwy::DivCeil(cells, block);
  const Floats spacing = hn::Set(tag, static_cast<float>(options.spacing.x));
  std::vector<float> gaps_before(bytes), line(block * bytes);
  for (int y = first.y; y < first.y + rows; ++y, out += cells) {
    const std::span<const Word> words = solid.row(y, first.z);
    if (options.border != Border::fill && std::all_of(words.begin(), words.end(), std::logical_not{})) {
      std::fill_n(out, cells, infinity);
      continue;
    }
    const auto* const row = reinterpret_cast<const std::uint8_t*>(words.data());
    auto [before, after] = solids_beyond(words, cells, options.border);
    for (std::int64_t i = 0; i < bytes; ++i) {
      gaps_before[i] = static_cast<float>(i * block - before);
      before = row[i] != 0 ? i * block + block - 1 - std::countl_zero(row[i]) : before;
    }
    for (std::int64_t i = bytes - 1; i >= 0; --i) {
      const Floats gap_before = hn::Set(tag, gaps_before[i]),
                   gap_after = hn::Set(tag, static_cast<float>(after - i * block));
      for (int lane = 0; lane < block; lane += lanes) {
        const Floats bit = hn::LoadU(tag, &within_byte[1][lane]);  // 0, 1, 2 and so on.
        const Floats outside = hn::Min(hn::Add(gap_before, bit), hn::Sub(gap_after, bit));
        const Floats gap = hn::Mul(hn::Min(outside, hn::LoadU(tag, &within_byte[row[i]][lane])), spacing);
        hn::StoreU(hn::Mul(gap, gap), tag, &line[i * block + lane]);
      }
      after = row[i] != 0 ? i * block + std::countr_zero(row[i]) : after;
    }
    std::copy_n(line.data(), cells, out);
  }
}

/// Transforms `lanes` lines that lie side by side.
class Lines {
 public:
  /// `values` holds a vector for each cell of the line and its margins.
  Lines(const Pass& pass, const float* values, float* out, std::size_t out_stride)
      : pass_(pass),
        values_(values),
        squares_(&pass.squares[pass.squares.size() / 2]),
        out_(out),
        out_stride_(out_stride) {}

  /// Fills the blocks from `first` to before `end`, whose best cells all lie from `low` to `high`.
  void solve(int first, int end, std::ptrdiff_t low, std::ptrdiff_t high) const {
    if (end - first == 1) return fill_block(first, low, high);
    const int middle = first + (end - first) / 2;
    const auto [lowest, highest] = best_cells(std::ptrdiff_t{middle} * block + pass_.margin, low, high);
    solve(first, middle, low, highest);
    solve(middle, end, lowest, high);
  }

 private:
  /// The lowest and the highest of the lanes' best cells for position `p`.
  std::array<int, 2> best_cells(std::ptrdiff_t p, std::ptrdiff_t low, std::ptrdiff_t high) const {
    Floats least = hn::Set(tag, infinity);
    auto cell = hn::Set(int_tag, static_cast<int>(low));
    auto best = cell;
    for (std::ptrdiff_t q = low; q <= high; ++q, cell = hn::Add(cell, hn::Set(int_tag, 1))) {
      const Floats value = hn::Add(hn::LoadU(tag, values_ + q * lanes), hn::Set(tag, squares_[q - p]));
      best = hn::Max(best, hn::IfThenElseZero(hn::RebindMask(int_tag, hn::Lt(value, least)), cell));
      least = hn::Min(least, value);
    }
    return {hn::GetLane(hn::MinOfLanes(int_tag, best)), hn::GetLane(hn::MaxOfLanes(int_tag, best))};
  }

  void fill_block(int number, std::ptrdiff_t low, std::ptrdiff_t high) const {
    const std::ptrdiff_t first = std::ptrdiff_t{number} * block;
    const float* const squares = squares_ + first + pass_.margin;
    Floats least[block];
    for (Floats& each : least) each = hn::Set(tag, infinity);
    for (std::ptrdiff_t q = low; q <= high; ++q) {
      const Floats value = hn::LoadU(tag, values_ + q * lanes);
      VOXWAY_UNROLL(8)
      for (int i = 0; i < block; ++i)
        least[i] = hn::Min(least[i], hn::Add(value, hn::Set(tag, squares[i - q])));
    }
    float* const out = out_ + first * out_stride_;
    VOXWAY_UNROLL(8)
    for (int i = 0; i < block; ++i)
      hn::StoreU(pass_.is_last ? hn::Sqrt(least[i]) : least[i], tag, out + i * out_stride_);
  }

  const Pass& pass_;
  const float* values_;
  const float* squares_;
  float* out_;
  std::size_t out_stride_;
};

/// Copies a row of cells to its place in each of several groups of lines. The last cell fills spare lanes.
HWY_INLINE void gather(const float* row, int columns, float* place, std::size_t group_stride) {
  int x = 0;
  for (; x + lanes <= columns; x += lanes, place += group_stride)
    hn::StoreU(hn::LoadU(tag, row + x), tag, place);
  if (x == columns) return;
  for (int lane = 0; lane < lanes; ++lane) place[lane] = row[std::min(x + lane, columns - 1)];
}

/// Transforms, in place, the lines that start at `columns` cells in a row.
void measure_lines(const Pass& pass, float* cells, int columns) {
  const std::ptrdiff_t candidates = pass.cells + std::ptrdiff_t{2} * pass.margin;
  const int groups = hwy::DivCeil(columns, lanes), blocks = hwy::DivCeil(pass.cells, block);
  // One more cache line keeps the groups from sharing their cache sets.
  const std::size_t group_stride = candidates * lanes + 16, width = std::size_t{lanes} * groups;
  const std::unique_ptr<float[]> values(new float[group_stride * groups]),
      out(new float[width * blocks * block]);
  const std::vector<float> solid_row(columns, 0.0F);
  for (std::ptrdiff_t q = 0; q < candidates; ++q) {
    const std::ptrdiff_t p = q - pass.margin;
    const std::ptrdiff_t inside = p < 0 ? p + pass.cells : p >= pass.cells ? p - pass.cells : p;
    const float* const row =
        inside != p && pass.border == Border::fill ? solid_row.data() : cells + inside * pass.stride;
    gather(row, columns, &values[q * lanes], group_stride);
  }
  for (int group = 0; group < groups; ++group) {
    Lines(pass, &values[group * group_stride], &out[group * lanes], width)
        .solve(0, blocks, 0, candidates - 1);
  }
  for (int p = 0; p < pass.cells; ++p) std::copy_n(&out[p * width], columns, cells + p * pass.stride);
}

}  // namespace
}  // namespace voxway::voxel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxway {
namespace voxel {
namespace {

HWY_EXPORT(measure_rows);
HWY_EXPORT(measure_lines);

constexpr int rows_per_task = 256;
constexpr std::size_t columns_per_task = 128;

/// Runs a pass over the lines that start at the first `pass.stride` cells.
void measure_across(const Pass& pass, float* cells) {
  parallel_for(hwy::DivCeil(pass.stride, columns_per_task), [&](std::size_t task) {
    const std::size_t first = task * columns_per_task;
    HWY_DYNAMIC_DISPATCH(measure_lines)(pass, cells + first,
                                        static_cast<int>(std::min(columns_per_task, pass.stride - first)));
  });
}

Grid3D<float> measure(const BitGrid& solid, const DistanceOptions& options) {
  const Size size = solid.size();
  Grid3D<float> field(size);
  if (field.empty()) return field;
  const Pass along_y(size.y, size.x, options.spacing.y, options.border, size.z == 1);
  // Both passes within a slice run while it is in the cache.
  parallel_for(size.z, [&](std::size_t z) {
    parallel_for(hwy::DivCeil(size.y, rows_per_task), [&](std::size_t part) {
      const Cell first = {0, static_cast<int>(part) * rows_per_task, static_cast<int>(z)};
      HWY_DYNAMIC_DISPATCH(measure_rows)(solid, first, std::min(rows_per_task, size.y - first.y), options,
                                         &field[first]);
    });
    measure_across(along_y, &field[Cell{0, 0, static_cast<int>(z)}]);
  });
  if (along_y.is_last) return field;
  const Pass along_z(size.z, size.index({0, 0, 1}), options.spacing.z, options.border, true);
  measure_across(along_z, field.values().data());
  return field;
}

}  // namespace
}  // namespace voxel

Grid3D<float> distance_field(const BitGrid& solid, const DistanceOptions& options) {
  voxel::check_spacing(options.spacing);
  return voxel::measure(solid, options);
}

}  // namespace voxway
#endif
