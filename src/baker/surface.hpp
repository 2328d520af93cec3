// The floor as triangles, to draw or to export.
#pragma once

#include "clearance/clearance_mesh.hpp"
#include "navigator/contents.hpp"

namespace voxway {

/// All of the floor, in local coordinates.
Surface surface_of(const clearance::ClearanceMesh& clearance, const Contents& contents);
/// The part of it that a navmesh covers.
Surface surface_of(const navmesh::NavMesh& navmesh, const clearance::ClearanceMesh& clearance,
                   const Contents& contents);

}  // namespace voxway
