// Checks the invariants of a clearance mesh.
#pragma once

#include <string>

#include "clearance/clearance_mesh.hpp"

namespace voxway::clearance {

/// The first invariant that is broken, and where. Empty if the clearance mesh is sound.
std::string validate(const ClearanceMesh& clearance);

/// Aborts with what `validate` finds, in a build that has assertions. Each bake and each change ends with it.
#ifdef NDEBUG
inline void assert_valid(const ClearanceMesh& /*clearance*/) {}
#else
void assert_valid(const ClearanceMesh& clearance);
#endif

}  // namespace voxway::clearance
