// From a scene to its navmesh. Tiles are baked in parallel (bake_tile.hpp), and then stitched (stitch.hpp).
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "navmesh/navmesh.hpp"

namespace voxway {

std::shared_ptr<const NavMesh> bake_navmesh(const Scene& scene, const Profile& profile,
                                            const std::function<void(double)>& progress = {});

/// The tiles that a change within these boxes may alter, and those that it splits or merges, in order.
std::vector<TileKey> tiles_touched(const Scene& before, const Scene& after, std::span<const Box> boxes,
                                   const Profile& profile);

/// The navmesh of a scene that differs from that of `before` in these tiles alone. They are in order.
std::shared_ptr<const NavMesh> rebake_navmesh(const NavMesh& before, const Scene& scene,
                                              std::span<const TileKey> keys);

/// The navmesh of tiles that are already baked, in order of their keys. It shares the components of `before`
/// whose tiles are the same.
std::shared_ptr<const NavMesh> stitch_navmesh(const Scene& scene, const Profile& profile,
                                              NavMesh::Tiles tiles, const NavMesh* before = nullptr);

}  // namespace voxway
