// Wall bits laid out so that searches read them without bounds checks.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "search/moves.hpp"
#include "voxway/grid.hpp"

namespace voxway::search {

static_assert(std::endian::native == std::endian::little, "Rows of bits are read at any byte");

/// Eight bytes of a row of bits, the first one lowest.
inline std::uint64_t load_bits(const std::uint8_t* bytes) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes, sizeof bits);
  return bits;
}

/// A copy of a grid with a border of one cell: walls, or with `wrap` the opposite side.
class Walls {
 public:
  Walls(const BitGrid& solid, bool wrap);

  void set(Cell cell, bool solid);

  /// The walls around a cell of the grid. One slice has none above or below it.
  [[nodiscard]] Cube around(Cell c) const {
    const std::uint8_t* corner = bytes_.data() + c.x / 8U + c.y * row_bytes_ + c.z * slice_bytes_;
    const auto row = [&](const std::uint8_t* bytes) { return Cube(load_bits(bytes) >> c.x % 8U & 7); };
    const auto slice = [&](const std::uint8_t* bytes) {
      return row(bytes) | row(bytes + row_bytes_) << 3 | row(bytes + 2 * row_bytes_) << 6;
    };
    if (size_.z == 1) return slice(corner) << 9;
    return slice(corner) | slice(corner + slice_bytes_) << 9 | slice(corner + 2 * slice_bytes_) << 18;
  }

 private:
  [[nodiscard]] int rim_z() const { return size_.z == 1 ? 0 : 1; }
  std::uint8_t* row(int y, int z) {
    return bytes_.data() + (y + 1) * row_bytes_ + (z + rim_z()) * slice_bytes_;
  }
  void copy_row(const BitGrid& solid, int y, int z);

  Size size_;
  bool wrap_;
  std::size_t row_bytes_;
  std::size_t slice_bytes_;
  std::vector<std::uint8_t> bytes_;
};

/// A 2D grid with a border of walls, stored once for each of the four straight moves, so that a scan along
/// any of them runs up through the bits of a word.
class Lanes {
 public:
  /// What one direction of travel sees.
  class Lane {
   public:
    /// Bit i of a window is the cell i steps ahead. So many bits after the first are always valid.
    static constexpr int reach = 56;

    [[nodiscard]] std::int64_t position(Cell c) const { return origin_ + c.x * per_x_ + c.y * per_y_; }
    [[nodiscard]] const std::uint8_t* bytes() const { return bytes_.data(); }
    /// From one row to the row beside it.
    [[nodiscard]] std::ptrdiff_t row_bytes() const { return row_bytes_; }

    /// The number of steps to the first set bit after a cell, or at least `limit` if that is less.
    [[nodiscard]] int steps_to_next(Cell c, int limit = Size::max_side) const {
      const std::int64_t at = position(c) + 1;
      const std::uint8_t* window = bytes() + (at >> 3);
      for (int steps = 1; steps < limit; steps += reach, window += reach / 8) {
        if (const std::uint64_t bits = load_bits(window) >> (at & 7); bits != 0) {
          return steps + std::countr_zero(bits);
        }
      }
      return limit;
    }

   private:
    friend class Lanes;

    std::int64_t origin_ = 0;
    std::int64_t per_x_ = 0;
    std::int64_t per_y_ = 0;
    std::ptrdiff_t row_bytes_ = 0;
    std::vector<std::uint8_t> bytes_;
  };

  explicit Lanes(const BitGrid& solid);

  void set(Cell cell, bool solid);
  /// The cell may lie on the border.
  [[nodiscard]] bool operator[](Cell c) const {
    const std::int64_t at = lanes_[0].position(c);
    return (lanes_[0].bytes()[at >> 3] >> (at & 7) & 1) != 0;
  }

  [[nodiscard]] const Lane& along_x(int sign) const { return lanes_[sign > 0 ? 0 : 1]; }
  [[nodiscard]] const Lane& along_y(int sign) const { return lanes_[sign > 0 ? 2 : 3]; }
  [[nodiscard]] const Lane& along(Cell step) const { return step.x != 0 ? along_x(step.x) : along_y(step.y); }

 private:
  std::array<Lane, 4> lanes_;
};

}  // namespace voxway::search
