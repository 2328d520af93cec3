// The floor as triangles, to draw or to export.
#pragma once

#include "world/contents.hpp"

namespace voxway {

/// The floor that is at least `radius` from the walls, in local coordinates.
Surface surface_of(const clearance::ClearanceMesh& clearance, const Contents& contents, double radius);

}  // namespace voxway
