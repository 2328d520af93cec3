// Points spread evenly over a navmesh.
#pragma once

#include <vector>

#include "navmesh/navmesh.hpp"

namespace voxway::navmesh {

/// Squares in plan, within a box.
struct Lattice {
  double spacing = 1;
  Box within = Box::all();
  Vec2 origin = {};  ///< A corner of one.
};

/// About how many samples `add_positions` gives, or how many empty rows it looks at if those are more.
double lattice_work(const NavMesh& navmesh, const Lattice& lattice);

/// Appends the standing places among the middles of the squares.
void add_positions(const NavMesh& navmesh, const Lattice& lattice, std::vector<Position>& positions);

}  // namespace voxway::navmesh
