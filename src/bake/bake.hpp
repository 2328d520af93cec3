// From a scene to its navmesh. Tiles are baked in parallel (bake_tile.hpp), and then stitched (stitch.hpp).
#pragma once

#include <functional>
#include <memory>

#include "navmesh/navmesh.hpp"

namespace voxway {

std::shared_ptr<const NavMesh> bake_navmesh(const Scene& scene, const Profile& profile,
                                            const std::function<void(double)>& progress = {});

/// The navmesh of tiles that are already baked, in order of their keys.
std::shared_ptr<const NavMesh> stitch_navmesh(const Scene& scene, const Profile& profile,
                                              NavMesh::Tiles tiles);

}  // namespace voxway
