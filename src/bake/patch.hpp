// The one way in which a live change reaches the navmesh. Windows round the changes are baked
// (tile_patch.hpp), cut out of the base navmesh's triangles (holes.hpp) and stitched into the holes.
//
// Invariant: the result follows from the base and the patches alone, and not from the order of the changes.
#pragma once

#include <map>
#include <memory>

#include "bake/tile_patch.hpp"

namespace voxway {

using TilePatches = std::map<TileKey, std::shared_ptr<const TilePatch>>;

/// The components of `base` keep their numbers, and so do the triangles that they keep.
std::shared_ptr<const NavMesh> patch_navmesh(const NavMesh& base, const Scene& scene,
                                             const TilePatches& patches);

}  // namespace voxway
