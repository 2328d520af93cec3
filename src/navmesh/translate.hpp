// Moves a navmesh into the coordinates of another.
#pragma once

#include <memory>

#include "navmesh/navmesh.hpp"

namespace voxway::navmesh {

/// For one that has not been changed, and has no overhangs.
std::shared_ptr<const NavMesh> translated(const NavMesh& navmesh, Point by);

}  // namespace voxway::navmesh
