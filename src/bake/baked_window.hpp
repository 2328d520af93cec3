// A window's new floor, and where it goes in the base navmesh.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "navmesh/tile.hpp"

namespace voxway {

struct BakedWindow {
  Window window;
  Box seen;                                ///< It holds for as long as nothing in this box changes.
  std::shared_ptr<const Tile> floor = {};  ///< Null if it has none.
  std::vector<std::int32_t> cut = {};      ///< The base navmesh's triangles that reach into it, rising.
};

using BakedWindows = std::vector<std::shared_ptr<const BakedWindow>>;

}  // namespace voxway
