// Checks the invariants of a navmesh.
#pragma once

#include <string>

#include "navmesh/navmesh.hpp"

namespace voxway::navmesh {

/// The first invariant that is broken, and where. Empty if the navmesh is sound.
std::string validate(const NavMesh& navmesh);

/// Aborts with what `validate` finds, in a build that has assertions. Each bake and each change ends with it.
#ifdef NDEBUG
inline void assert_valid(const NavMesh& /*navmesh*/) {}
#else
void assert_valid(const NavMesh& navmesh);
#endif

}  // namespace voxway::navmesh
