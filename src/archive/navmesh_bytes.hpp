// The navmesh of a runtime world as bytes, which docs/vxw.md describes.
#pragma once

#include <memory>

#include "archive/archive.hpp"
#include "navmesh/navmesh.hpp"

namespace voxway::archive {

/// Prices are left out, and of each polygon's headroom only the least is kept.
void write_navmesh(ByteWriter& writer, const navmesh::NavMesh& navmesh);

/// Throws Error unless it is sound.
std::shared_ptr<const navmesh::NavMesh> read_navmesh(ByteReader& reader);

}  // namespace voxway::archive
