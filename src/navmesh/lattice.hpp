// Points spread evenly over a navmesh.
#pragma once

#include <vector>

#include "navmesh/navmesh.hpp"

namespace voxway::navmesh {

/// About how many samples `lattice_positions` gives, or how many empty rows it looks at if those are more.
double lattice_work(const NavMesh& navmesh, double spacing);

/// The standing places among the middles of a lattice's squares. `origin` is a corner of one.
std::vector<Position> lattice_positions(const NavMesh& navmesh, Vec2 origin, double spacing);

}  // namespace voxway::navmesh
