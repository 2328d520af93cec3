// Bakes a tile or a window for one profile: faces, partition, adjacency, risers, gaps, and then facets and
// tile meshes.
//
// Invariant: a tile depends on nothing but the geometry within Tiling::reach of it.
#pragma once

#include "bake/bsp.hpp"
#include "clearance/profile.hpp"
#include "clearance/tile.hpp"
#include "scene/scene.hpp"

namespace voxway::bake {

inline FaceRules face_rules(const clearance::Profile& profile) {
  return {profile.gradient(), profile.step, profile.height};
}
inline BspRules bsp_rules(const clearance::Profile& profile) {
  return {profile.step, profile.step, profile.height, profile.height};
}

/// How far outside a tile its bake looks: across a bevel or a gap that lies on its border.
double tile_margin(const clearance::Profile& profile);

/// The connected parts of a window's floor that reach into its range of heights. They have no index yet.
/// Nothing above `top` is looked at, so no headroom is known beyond it.
clearance::Tile bake_tile(const scene::Scene& scene, const scene::Window& window,
                          const clearance::Profile& profile, double top = infinity);

}  // namespace voxway::bake
