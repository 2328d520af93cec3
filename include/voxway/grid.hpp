// Cells and their neighbours. A 2D grid is one slice: x is the column, y the row and z is 0.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "voxway/base.hpp"

namespace voxway {

/// A cell's coordinates, or the offset from one cell to another.
struct Cell {
  int x = 0;
  int y = 0;
  int z = 0;

  friend constexpr bool operator==(const Cell&, const Cell&) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
};

/// A cell's place in a flat array: `x + y * size.x + z * size.x * size.y`.
using Index = std::uint64_t;

/// What lies beyond the edge of a grid: nothing, a given value, or the opposite side.
/// For bits the first two are `empty` and `solid`, as the command and JavaScript call them.
enum class Border { ignore, fill, wrap, empty = ignore, solid = fill };

/// The number of cells along each axis.
struct Size {
  int x = 0;
  int y = 0;
  int z = 1;

  /// Grids refuse a longer side than this, or more cells in all.
  static constexpr int max_side = 1 << 30;
  static constexpr Index max_cells = Index{1} << 36;

  /// Returns this size. Throws Error if a side is negative or a limit is passed.
  [[nodiscard]] Size checked() const;

  [[nodiscard]] constexpr Index count() const { return Index(x) * Index(y) * Index(z); }
  [[nodiscard]] constexpr bool contains(Cell c) const {
    return unsigned(c.x) < unsigned(x) && unsigned(c.y) < unsigned(y) && unsigned(c.z) < unsigned(z);
  }
  [[nodiscard]] constexpr Index index(Cell c) const {
    return Index(c.x) + Index(x) * (Index(c.y) + Index(y) * Index(c.z));
  }
  [[nodiscard]] constexpr Cell cell(Index i) const {
    const Index row = i / Index(x);
    return {int(i % Index(x)), int(row % Index(y)), int(row / Index(y))};
  }
  /// The cell inside that `c` stands for when opposite sides are joined.
  [[nodiscard]] constexpr Cell wrap(Cell c) const {
    const auto side = [](int i, int n) { return unsigned(i) < unsigned(n) ? i : (i % n + n) % n; };
    return {side(c.x, x), side(c.y, y), side(c.z, z)};
  }

  friend constexpr bool operator==(const Size&, const Size&) = default;
};

/// Where a grid lies in the world.
struct Frame {
  Point origin = {};          ///< The lowest corner of cell (0, 0, 0), in metres.
  Point spacing = {1, 1, 1};  ///< Metres to the cell along each axis, above 0.

  [[nodiscard]] constexpr Point centre(Cell c) const {
    return {origin.x + (c.x + 0.5) * spacing.x, origin.y + (c.y + 0.5) * spacing.y,
            origin.z + (c.z + 0.5) * spacing.z};
  }
  /// The cell that holds `p`. Throws Error if that is more than Size::max_side cells from the origin.
  [[nodiscard]] Cell cell(Point p) const;
};

/// The offsets to a cell's neighbours, prepared for grids of one size.
class Neighbourhood {
 public:
  /// 4 or 8 neighbours within a slice, or 6, 18 or 26 in space, ordered by z, then y, then x, lowest first.
  Neighbourhood(Size size, int count);
  /// The caller's own offsets, in the order given. None may be longer than Size::max_side.
  Neighbourhood(Size size, std::vector<Cell> offsets);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] std::span<const Cell> offsets() const { return offsets_; }

 private:
  template <class T>
  friend class Grid3D;

  [[nodiscard]] bool is_interior(Cell c) const { return interior_.contains(c - first_interior_); }
  [[nodiscard]] bool has_whole_cube(Cell c) const {
    return Index(c.x) - 1 < cubes_x_ && Index(c.y) - 1 < cubes_y_ && Index(c.z) - 1 < cubes_z_;
  }

  Size size_;
  std::vector<Cell> offsets_;
  std::vector<Index> steps_;  // What each offset adds to an index, modulo 2^64.
  Cell first_interior_;       // The box of cells whose neighbours all lie inside.
  Size interior_;
  // None of the rest is an int, so that a caller who stores ints does not force them out of the registers.
  Index row_;
  Index slice_;
  Index cubes_x_ = 0;  // The interior again for the standard 26, and otherwise 0.
  Index cubes_y_ = 0;
  Index cubes_z_ = 0;
};

/// One neighbour of a cell.
template <class T>
struct Neighbour {
  static constexpr Index outside = ~Index{0};

  Cell offset;
  Cell cell;        ///< Wrapped under Border::wrap; may lie outside under Border::fill.
  Index index = 0;  ///< `outside` where `value` is the fill value.
  T value = {};
};

/// A value for each cell, in one flat array. `operator[]` does not check its argument.
template <class T>
class Grid3D {
  static_assert(!std::is_same_v<T, bool>, "Use BitGrid, or Grid3D<std::uint8_t>");

 public:
  Grid3D() = default;
  explicit Grid3D(Size size, const T& value = {}) : size_(size.checked()) {
    if (size.count() > values_.max_size())
      throw Error("the grid does not fit in memory; use a smaller one", Error::Code::too_large);
    values_.reserve(std::size_t(size.count()));
    detail::prefer_huge_pages(values_.data(), values_.capacity() * sizeof(T));
    values_.assign(std::size_t(size.count()), value);
  }

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] bool empty() const { return values_.empty(); }
  [[nodiscard]] std::span<T> values() { return values_; }
  [[nodiscard]] std::span<const T> values() const { return values_; }

  T& operator[](Index i) { return values_[std::size_t(i)]; }
  const T& operator[](Index i) const { return values_[std::size_t(i)]; }
  T& operator[](Cell c) { return (*this)[size_.index(c)]; }
  const T& operator[](Cell c) const { return (*this)[size_.index(c)]; }

  /// Calls `visit(Neighbour<T>)` for each offset in order. Under Border::wrap each offset counts, even
  /// if it lands on the same cell as another. `around` must have been made for this grid's size.
  template <class Visit>
  void for_each_neighbour(Cell c, const Neighbourhood& around, Visit&& visit, Border border = Border::ignore,
                          const T& fill = {}) const {
    const Index at = c.x + c.y * around.row_ + c.z * around.slice_;
    if (around.has_whole_cube(c)) [[likely]]
      return visit_cube(c, at, around, visit);
    if (!around.is_interior(c)) return visit_near_edge(c, around, visit, border, fill);
    for (std::size_t k = 0; k < around.steps_.size(); ++k) {
      const Index i = at + around.steps_[k];
      visit(Neighbour<T>{around.offsets_[k], c + around.offsets_[k], i, (*this)[i]});
    }
  }
  template <class Visit>
  void for_each_neighbour(Index i, const Neighbourhood& around, Visit&& visit, Border border = Border::ignore,
                          const T& fill = {}) const {
    for_each_neighbour(size_.cell(i), around, visit, border, fill);
  }

  /// Writes the same neighbours to `out` and returns their number. `out` needs room for every offset.
  std::size_t neighbours(Cell c, const Neighbourhood& around, std::span<Neighbour<T>> out,
                         Border border = Border::ignore, const T& fill = {}) const {
    if (out.size() < around.offsets_.size()) throw Error("the buffer needs one place for each offset");
    std::size_t count = 0;
    const auto append = [&](const Neighbour<T>& n) { out[count++] = n; };
    for_each_neighbour(c, around, append, border, fill);
    return count;
  }
  std::size_t neighbours(Index i, const Neighbourhood& around, std::span<Neighbour<T>> out,
                         Border border = Border::ignore, const T& fill = {}) const {
    return neighbours(size_.cell(i), around, out, border, fill);
  }

  friend bool operator==(const Grid3D&, const Grid3D&) = default;

 private:
  // Unrolled, the 26 offsets need only two strides in registers, and no table.
  template <class Visit>
  void visit_cube(Cell c, Index at, const Neighbourhood& around, Visit& visit) const {
    const T* const first = values_.data();
    const auto row = std::size_t(around.row_);
    const T* corner = first + std::size_t(at - around.slice_ - row - 1);
#ifdef __GNUC__
#pragma GCC unroll 3
#endif
    for (int z = -1; z <= 1; ++z, corner += z <= 1 ? around.slice_ : 0) {
#ifdef __GNUC__
#pragma GCC unroll 9
#endif
      for (int k = 0; k < 9; ++k) {
        const Cell offset{k % 3 - 1, k / 3 - 1, z};
        const T* const value = corner + k / 3 * row + k % 3;
        if (offset != Cell{}) visit(Neighbour<T>{offset, c + offset, Index(value - first), *value});
      }
    }
  }

  template <class Visit>
  void visit_near_edge(Cell c, const Neighbourhood& around, Visit& visit, Border border,
                       const T& fill) const {
    for (const Cell offset : around.offsets_) {
      const Cell to = border == Border::wrap ? size_.wrap(c + offset) : c + offset;
      if (size_.contains(to)) {
        visit(Neighbour<T>{offset, to, size_.index(to), (*this)[to]});
      } else if (border == Border::fill) {
        visit(Neighbour<T>{offset, to, Neighbour<T>::outside, fill});
      }
    }
  }

  Size size_;
  std::vector<T> values_;
};

/// One bit for each cell: set is solid, or wall. Each row runs along x from bit 0 of its first word, and is
/// padded to whole words. Whoever writes to a row keeps the padding zero. Cells are not checked.
class BitGrid {
 public:
  BitGrid() = default;
  explicit BitGrid(Size size, bool solid = false);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] bool empty() const { return words_.empty(); }
  /// The number of solid cells.
  [[nodiscard]] Index count() const;

  bool operator[](Cell c) const { return (words_[start(c.y, c.z) + (c.x >> 6)] >> (c.x & 63) & 1) != 0; }
  void set(Cell c, bool solid = true) {
    std::uint64_t& word = words_[start(c.y, c.z) + (c.x >> 6)];
    word = (word & ~(std::uint64_t{1} << (c.x & 63))) | std::uint64_t{solid} << (c.x & 63);
  }
  /// Like `operator[]`, for any cell, inside or not.
  [[nodiscard]] bool at(Cell c, Border border = Border::empty) const {
    if (size_.contains(c)) return (*this)[c];
    return border == Border::wrap ? !empty() && (*this)[size_.wrap(c)] : border == Border::solid;
  }

  [[nodiscard]] std::size_t words_per_row() const { return words_per_row_; }
  /// The bits of a row's last word that are cells, not padding.
  [[nodiscard]] std::uint64_t last_word_mask() const { return ~std::uint64_t{0} >> (-size_.x & 63); }
  [[nodiscard]] std::span<std::uint64_t> row(int y, int z = 0) {
    return {words_.data() + start(y, z), words_per_row_};
  }
  [[nodiscard]] std::span<const std::uint64_t> row(int y, int z = 0) const {
    return {words_.data() + start(y, z), words_per_row_};
  }
  /// Every row, ordered by z and then y.
  [[nodiscard]] std::span<std::uint64_t> words() { return words_; }
  [[nodiscard]] std::span<const std::uint64_t> words() const { return words_; }

  friend bool operator==(const BitGrid&, const BitGrid&) = default;

 private:
  [[nodiscard]] std::size_t start(int y, int z) const {
    return (std::size_t(y) + std::size_t(size_.y) * std::size_t(z)) * words_per_row_;
  }

  Size size_;
  std::size_t words_per_row_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace voxway
