#include "voxway/grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <string>

namespace voxway {
namespace {

std::vector<Cell> standard_offsets(int count) {
  if (count != 4 && count != 8 && count != 6 && count != 18 && count != 26) {
    throw Error("a cell cannot have " + std::to_string(count) +
                " neighbours; use 4 or 8 in 2D, and 6, 18 or 26 in 3D");
  }
  const int depth = count == 4 || count == 8 ? 0 : 1;
  const int most_axes = count <= 6 ? 1 : count <= 18 ? 2 : 3;
  std::vector<Cell> offsets;
  for (int z = -depth; z <= depth; ++z) {
    for (int y = -1; y <= 1; ++y) {
      for (int x = -1; x <= 1; ++x) {
        const int axes = x * x + y * y + z * z;
        if (axes > 0 && axes <= most_axes) offsets.push_back({x, y, z});
      }
    }
  }
  return offsets;
}

int floor_to_cell(double cells) {
  if (!(std::abs(cells) <= Size::max_side)) {
    throw Error("the point is too far from the grid's origin to have a cell; check the origin and spacing");
  }
  return int(std::floor(cells));
}

}  // namespace

Size Size::checked() const {
  const auto refuse = [&](const std::string& cause) {
    throw Error("a grid of " + std::to_string(x) + " x " + std::to_string(y) + " x " + std::to_string(z) +
                " cells " + cause);
  };
  if (std::min({x, y, z}) < 0) refuse("has a negative side");
  if (std::max({x, y, z}) > max_side || double(x) * y * z > double(max_cells)) {
    refuse("is too large: the limit is 2^30 along a side and 2^36 in all; use larger cells");
  }
  return *this;
}

Cell Frame::cell(Point p) const {
  return {floor_to_cell((p.x - origin.x) / spacing.x), floor_to_cell((p.y - origin.y) / spacing.y),
          floor_to_cell((p.z - origin.z) / spacing.z)};
}

Neighbourhood::Neighbourhood(Size size, int count) : Neighbourhood(size, standard_offsets(count)) {
  if (count != 26) return;
  cubes_x_ = interior_.x;
  cubes_y_ = interior_.y;
  cubes_z_ = interior_.z;
}

Neighbourhood::Neighbourhood(Size size, std::vector<Cell> offsets)
    : size_(size.checked()), offsets_(std::move(offsets)), row_(size.x), slice_(row_ * size.y) {
  Cell low;
  Cell high;
  for (const Cell offset : offsets_) {
    low = {std::min(low.x, offset.x), std::min(low.y, offset.y), std::min(low.z, offset.z)};
    high = {std::max(high.x, offset.x), std::max(high.y, offset.y), std::max(high.z, offset.z)};
    steps_.push_back(size.index(offset));
  }
  if (std::min({low.x, low.y, low.z}) < -Size::max_side ||
      std::max({high.x, high.y, high.z}) > Size::max_side) {
    throw Error("a neighbour's offset is too long: the limit is 2^30 cells along each axis");
  }
  first_interior_ = Cell{} - low;
  interior_ = {std::max(0, size.x + low.x - high.x), std::max(0, size.y + low.y - high.y),
               std::max(0, size.z + low.z - high.z)};
}

BitGrid::BitGrid(Size size, bool solid) : size_(size.checked()), words_per_row_((size.x + 63) / 64) {
  // Narrow rows are mostly padding, so the number of words needs a limit of its own.
  const Index words = Index(words_per_row_) * Index(size.y) * Index(size.z);
  if (words > std::min<Index>(2 * Size::max_cells / 64, words_.max_size())) {
    throw Error("the grid does not fit in memory; use larger cells, or make x its longest side",
                Error::Code::too_large);
  }
  words_.assign(std::size_t(words), solid ? ~std::uint64_t{0} : 0);
  if (!solid) return;
  for (std::size_t end = words_per_row_; end > 0 && end <= words_.size(); end += words_per_row_) {
    words_[end - 1] = last_word_mask();
  }
}

Index BitGrid::count() const {
  Index solid = 0;
  for (const std::uint64_t word : words_) solid += std::popcount(word);
  return solid;
}

}  // namespace voxway
