// Numbers for cells that keep neighbours close in memory.
#pragma once

#include <cstddef>

#include "search/open_list.hpp"
#include "voxway/grid.hpp"

namespace voxway::search {

/// Numbers cells brick by brick, so that a page of a Frontier is 8 x 8 or 4 x 4 x 4 cells.
class Bricks {
 public:
  explicit Bricks(Size size) : shift_(size.z == 1 ? 3 : 2), mask_((1U << shift_) - 1) {
    const Size bricks{int(size.x + mask_) >> shift_, int(size.y + mask_) >> shift_,
                      int(size.z + mask_) >> shift_};
    if (bricks.count() * 64 >= no_node) {
      throw Error("the grid is too large to search: the limit is 2^32 cells; crop it, or use larger cells",
                  Error::Code::too_large);
    }
    across_ = bricks.x;
    down_ = bricks.y;
    count_ = std::size_t(bricks.count() * 64);
  }

  [[nodiscard]] std::size_t count() const { return count_; }

  [[nodiscard]] Node node(Cell c) const {
    const Node brick = (c.x >> shift_) + across_ * ((c.y >> shift_) + down_ * (c.z >> shift_));
    return brick * 64 + (c.x & mask_) + ((c.y & mask_) << shift_) + (c.z & 3) * 16;
  }

  [[nodiscard]] Cell cell(Node node) const {
    const Node brick = node / 64;
    const Node row = brick / across_;
    const Node slice = shift_ == 3 ? 0 : row / down_;
    return {int((brick - row * across_) << shift_ | (node & mask_)),
            int((row - slice * down_) << shift_ | (node >> shift_ & mask_)),
            int(slice << shift_ | node % 64 >> 2 * shift_)};
  }

 private:
  Node shift_;
  Node mask_;
  Node across_;
  Node down_;
  std::size_t count_;
};

}  // namespace voxway::search
