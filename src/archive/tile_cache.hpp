// The part of a .vxw file that only saves time: the baked tiles.
#pragma once

#include <memory>

#include "archive/archive.hpp"
#include "clearance/clearance_mesh.hpp"

namespace voxway::archive {

void write_tiles(ByteWriter& writer, const clearance::ClearanceMesh& clearance);

/// Null if they were written by another version of the engine.
std::shared_ptr<const clearance::ClearanceMesh> read_tiles(ByteReader& reader, const scene::Scene& scene,
                                                           const clearance::Profile& profile);

}  // namespace voxway::archive
