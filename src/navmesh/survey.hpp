// The floor as a whole: its area, its storeys, its shape and points spread over it.
#pragma once

#include <vector>

#include "path/query.hpp"
#include "voxway/world.hpp"

namespace voxway {

double floor_area(const Ground& ground);

/// The heights at which there is a large, level floor, at least a storey apart. Lowest first.
std::vector<double> find_storeys(const Ground& ground);

Surface surface_of(const Ground& ground);

/// The standing places among the middles of a lattice's squares. `origin` is a corner of one.
std::vector<Spot> lattice_spots(const Network& network, Vec2 origin, double spacing);

}  // namespace voxway
