// The part of a .vxw file that only saves time: the baked tiles.
#pragma once

#include <memory>

#include "navmesh/navmesh.hpp"
#include "world/archive.hpp"

namespace voxway {

void write_tiles(ByteWriter& writer, const Ground& ground);

/// Null if they were written by another version of the engine.
std::shared_ptr<const Ground> read_tiles(ByteReader& reader, const Source& source, const Profile& profile);

}  // namespace voxway
