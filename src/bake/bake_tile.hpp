// Bakes a tile or a window for one profile: faces, partition, adjacency, risers, gaps, and then facets and
// tile meshes.
//
// Invariant: a tile depends on nothing but the geometry within Tiling::reach of it.
#pragma once

#include "navmesh/profile.hpp"
#include "navmesh/tile.hpp"
#include "scene/scene.hpp"

namespace voxway {

/// How far outside a tile its bake looks: across a bevel or a gap that lies on its border.
double tile_margin(const Profile& profile);

/// The connected parts of a window's floor that reach into its range of heights. They have no index yet.
/// Nothing above `top` is looked at, so no headroom is known beyond it.
Tile bake_tile(const Scene& scene, const Window& window, const Profile& profile, double top = infinity);

}  // namespace voxway
