// Puts the facets of windows into a tile, in place of what it had there.
#pragma once

#include "bake/baked_window.hpp"

namespace voxway {

/// The windows do not overlap. The result has no index. Its meshes are empty, and keep the numbers of the
/// tile's and then of the windows'.
Tile splice_facets(const Tile& tile, const BakedWindows& windows);

}  // namespace voxway
