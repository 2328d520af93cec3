// The floor as a whole: its area and its storeys.
#pragma once

#include <vector>

#include "clearance/clearance_mesh.hpp"
#include "voxway/world.hpp"

namespace voxway {

double floor_area(const clearance::ClearanceMesh& clearance, const Box& bounds);

/// The heights at which there is a large, level floor, at least a storey apart. Lowest first.
std::vector<double> find_storeys(const clearance::ClearanceMesh& clearance);

}  // namespace voxway
