// The one way in which a live change reaches the navmesh. Windows round the changes are baked
// (tile_patch.hpp), cut out of the base navmesh's triangles (holes.hpp), stitched into the holes
// (window_cluster.hpp) and put back.
//
// Invariant: the result follows from the base and the patches alone, and not from the order of the changes.
#pragma once

#include <map>
#include <memory>

#include "bake/tile_patch.hpp"
#include "bake/window_cluster.hpp"

namespace voxway {

using TilePatches = std::map<TileKey, std::shared_ptr<const TilePatch>>;

struct PatchedNavMesh {
  /// The base's components keep their numbers in it, and so do the triangles that they keep.
  std::shared_ptr<const NavMesh> navmesh;
  WindowClusters clusters = {};
};

/// `spare` are the clusters of an earlier patch of the same base.
PatchedNavMesh patch_navmesh(const NavMesh& base, const Scene& scene, const TilePatches& patches,
                             const WindowClusters& spare);

}  // namespace voxway
