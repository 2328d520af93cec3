// Puts the facets of windows into a tile, in place of what it had there.
#pragma once

#include "patch/baked_window.hpp"

namespace voxway::patch {

/// The windows do not overlap. The result has no index. Its meshes are empty, and keep the numbers of the
/// tile's and then of the windows'.
clearance::Tile splice_facets(const clearance::Tile& tile, const BakedWindows& windows);

}  // namespace voxway::patch
