// Checks the invariants of a navmesh.
#pragma once

#include <string>

#include "navmesh/navmesh.hpp"

namespace voxway::navmesh {

struct Fault {
  const char* what = nullptr;  ///< The first invariant that is broken, or null.
  Vec2 at = {};
};

Fault find_fault(const NavMesh& navmesh);

/// The same in words. Empty if the navmesh is sound.
std::string validate(const NavMesh& navmesh);

}  // namespace voxway::navmesh
