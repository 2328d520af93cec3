// The one way in which a live change reaches the clearance mesh. Windows round the changes are baked
// (tile_patch.hpp), cut out of the base clearance mesh's triangles (holes.hpp), stitched into the holes
// (window_cluster.hpp) and put back.
//
// Invariant: the result follows from the base and the patches alone, and not from the order of the changes.
#pragma once

#include <map>
#include <memory>

#include "patch/tile_patch.hpp"
#include "patch/window_cluster.hpp"

namespace voxway::patch {

using TilePatches = std::map<scene::TileKey, std::shared_ptr<const TilePatch>>;

struct PatchedMesh {
  /// The base's components keep their numbers in it, and so do the triangles that they keep.
  std::shared_ptr<const clearance::ClearanceMesh> clearance;
  WindowClusters clusters = {};
};

/// `spare` are the clusters of an earlier patch of the same base.
PatchedMesh patch_mesh(const clearance::ClearanceMesh& base, const scene::Scene& scene,
                       const TilePatches& patches, const WindowClusters& spare);

}  // namespace voxway::patch
