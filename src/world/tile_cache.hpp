// The part of a .vxw file that only saves time: the baked tiles.
#pragma once

#include <memory>

#include "navmesh/navmesh.hpp"
#include "world/archive.hpp"

namespace voxway {

void write_tiles(ByteWriter& writer, const NavMesh& navmesh);

/// Null if they were written by another version of the engine.
std::shared_ptr<const NavMesh> read_tiles(ByteReader& reader, const Scene& scene, const Profile& profile);

}  // namespace voxway
