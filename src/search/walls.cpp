#include "search/walls.hpp"

namespace voxway::search {
namespace {

/// So that the last cell too can be read with a whole word.
constexpr std::size_t slack_bytes = 16;

std::size_t bytes_with_rim(int cells) { return (std::size_t(cells) + 2 + 7) / 8; }

void set_bit(std::uint8_t* bytes, std::int64_t at, bool value) {
  bytes[at >> 3] = std::uint8_t((bytes[at >> 3] & ~(1U << (at & 7))) | unsigned{value} << (at & 7));
}

}  // namespace

Walls::Walls(const BitGrid& solid, bool wrap)
    : size_(solid.size()),
      wrap_(wrap),
      row_bytes_(bytes_with_rim(size_.x)),
      slice_bytes_(row_bytes_ * (size_.y + 2)),
      bytes_(slice_bytes_ * (size_.z + 2 * rim_z()) + slack_bytes, 0xFF) {
  if (solid.empty()) return;
  for (int z = -rim_z(); z < size_.z + rim_z(); ++z) {
    for (int y = -1; y <= size_.y; ++y) {
      if (wrap || size_.contains({0, y, z})) copy_row(solid, y, z);
    }
  }
}

void Walls::copy_row(const BitGrid& solid, int y, int z) {
  const Border border = wrap_ ? Border::wrap : Border::fill;
  const Cell source = size_.wrap({0, y, z});
  std::uint8_t* out = row(y, z);
  std::size_t left = row_bytes_;
  std::uint64_t carry = solid.at({-1, y, z}, border) ? 1 : 0;
  for (const std::uint64_t word : solid.row(source.y, source.z)) {
    const std::uint64_t shifted = word << 1 | carry;
    const std::size_t count = std::min(left, sizeof word);
    std::memcpy(out + row_bytes_ - left, &shifted, count);
    left -= count;
    carry = word >> 63;
  }
  if (left != 0) out[row_bytes_ - 1] = std::uint8_t(carry);
  set_bit(out, size_.x + 1, solid.at({size_.x, y, z}, border));
}

void Walls::set(Cell cell, bool solid) {
  for (const Cell lap : move_offsets) {
    if (lap != Cell{} && (!wrap_ || std::abs(lap.z) > rim_z())) continue;
    const Cell copy{cell.x + lap.x * size_.x, cell.y + lap.y * size_.y, cell.z + lap.z * size_.z};
    if (std::min({copy.x, copy.y, copy.z}) < -1) continue;
    if (copy.x <= size_.x && copy.y <= size_.y && copy.z <= size_.z) {
      set_bit(row(copy.y, copy.z), copy.x + 1, solid);
    }
  }
}

Lanes::Lanes(const BitGrid& solid) {
  const Size size = solid.size();
  for (int k = 0; k < 4; ++k) {
    Lane& lane = lanes_[k];
    const bool across = k < 2;
    const bool forward = k % 2 == 0;
    const int length = across ? size.x : size.y;
    const std::size_t rows = std::size_t(across ? size.y : size.x) + 2;
    lane.row_bytes_ = std::ptrdiff_t(bytes_with_rim(length));
    const std::int64_t row_bits = std::int64_t{8} * lane.row_bytes_;
    lane.origin_ = row_bits + (forward ? 1 : length);
    (across ? lane.per_x_ : lane.per_y_) = forward ? 1 : -1;
    (across ? lane.per_y_ : lane.per_x_) = row_bits;
    lane.bytes_.assign(rows * lane.row_bytes_ + slack_bytes, 0);
    std::fill_n(lane.bytes_.begin(), lane.row_bytes_, 0xFF);
    std::fill_n(lane.bytes_.begin() + (rows - 1) * lane.row_bytes_, lane.row_bytes_, 0xFF);
    for (std::size_t row = 1; row + 1 < rows; ++row) {
      set_bit(lane.bytes_.data(), row * row_bits, true);
      set_bit(lane.bytes_.data(), row * row_bits + length + 1, true);
    }
  }
  // A band of 64 columns at a time keeps the transposed writes in the cache.
  for (std::size_t word = 0; word < solid.words_per_row(); ++word) {
    for (int y = 0; y < size.y; ++y) {
      for (std::uint64_t bits = solid.row(y)[word]; bits != 0; bits &= bits - 1) {
        set({int(word * 64) + std::countr_zero(bits), y}, true);
      }
    }
  }
}

void Lanes::set(Cell cell, bool solid) {
  for (Lane& lane : lanes_) set_bit(lane.bytes_.data(), lane.position(cell), solid);
}

}  // namespace voxway::search
