// A window's new floor, and where it goes in the base clearance mesh.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "clearance/tile.hpp"

namespace voxway::patch {

struct BakedWindow {
  scene::Window window;
  Box seen;  ///< It holds for as long as nothing in this box changes.
  std::shared_ptr<const clearance::Tile> floor = {};  ///< Null if it has none.
  std::vector<std::int32_t> cut = {};  ///< The base clearance mesh's triangles that reach into it, rising.
};

using BakedWindows = std::vector<std::shared_ptr<const BakedWindow>>;

}  // namespace voxway::patch
