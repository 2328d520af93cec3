// Puts the facets of windows into a tile, in place of what it had there.
#pragma once

#include <vector>

#include "navmesh/tile.hpp"

namespace voxway {

struct BakedWindow {
  Window window;
  Tile floor;
};

/// The windows do not overlap. The result has an empty mesh for each of the tile's, then the windows' own,
/// and no index.
Tile splice_facets(const Tile& tile, std::vector<BakedWindow> windows);

}  // namespace voxway
