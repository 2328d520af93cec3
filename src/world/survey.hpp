// The floor as a whole: its area, its storeys, its shape and points spread over it.
#pragma once

#include <vector>

#include "clearance/clearance_mesh.hpp"
#include "navmesh/navmesh.hpp"
#include "voxway/world.hpp"

namespace voxway {

double floor_area(const clearance::ClearanceMesh& clearance);

/// The heights at which there is a large, level floor, at least a storey apart. Lowest first.
std::vector<double> find_storeys(const clearance::ClearanceMesh& clearance);

/// About how many samples `lattice_positions` gives, or how many empty rows it looks at if those are more.
double lattice_work(const navmesh::NavMesh& navmesh, double spacing);

/// The standing places among the middles of a lattice's squares. `origin` is a corner of one.
std::vector<navmesh::Position> lattice_positions(const navmesh::NavMesh& navmesh, Vec2 origin,
                                                 double spacing);

}  // namespace voxway
