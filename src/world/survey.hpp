// The floor as a whole: its area, its storeys, its shape and points spread over it.
#pragma once

#include <vector>

#include "path/query.hpp"
#include "voxway/world.hpp"

namespace voxway {

double floor_area(const clearance::ClearanceMesh& clearance);

/// The heights at which there is a large, level floor, at least a storey apart. Lowest first.
std::vector<double> find_storeys(const clearance::ClearanceMesh& clearance);

/// The area that the work of `lattice_locations` follows: the floor's, unless its tiles are all but empty.
double lattice_area(const clearance::ClearanceMesh& clearance);

/// The standing places among the middles of a lattice's squares. `origin` is a corner of one.
std::vector<clearance::FloorPoint> lattice_locations(const PathQuery& query, Vec2 origin, double spacing);

}  // namespace voxway
