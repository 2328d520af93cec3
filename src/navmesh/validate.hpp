// Checks the invariants of a navmesh.
#pragma once

#include <string>

#include "navmesh/navmesh.hpp"

namespace voxway::navmesh {

/// The first invariant that is broken, and where. Empty if the navmesh is sound.
std::string validate(const NavMesh& navmesh);

}  // namespace voxway::navmesh
