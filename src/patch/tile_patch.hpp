// What live changes make of one tile. Only a window round each change is baked, and its facets take the
// place of those that were there.
//
// Invariant: a window holds all the floor that its changes can alter. No floor in it, before or after, is
// within a step of floor that is over or under it. A patch follows from the two scenes and the changes alone.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "clearance/clearance_mesh.hpp"
#include "patch/baked_window.hpp"

namespace voxway::patch {

struct TilePatch {
  scene::Window bounds;  ///< Round all that has changed, at every height.
  BakedWindows windows = {};
  /// Null if it has no floor, or the square is a tile no more. The meshes of its windows are numbered last.
  std::shared_ptr<const clearance::Tile> tile = {};
};

/// The tiles that a change within these boxes may alter, and those that it splits or merges, in order.
std::vector<scene::TileKey> tiles_touched(const scene::Scene& before, const scene::Scene& after,
                                          std::span<const Box> boxes, const clearance::Profile& profile);

/// `scene` differs from `base_scene`, whose clearance mesh is `base`, only within `changes`. Null if that
/// leaves the square as it was. Any of `spare` that it needs are not baked again.
std::shared_ptr<const TilePatch> patch_tile(const clearance::ClearanceMesh& base,
                                            const scene::Scene& base_scene, const scene::Scene& scene,
                                            scene::TileKey key, std::span<const Box> changes,
                                            const BakedWindows& spare);

}  // namespace voxway::patch
