// Lattices of Steiner points, over which a weighted search skirts hills.
#pragma once

#include <span>

#include "path/area_mesh.hpp"

namespace voxway {

/// For the journeys between these ends that cost less than `limit`. The spacing may come out wider.
Lattice lattice_between(const PathQuery& query, const Location& from, std::span<const Location> goals,
                        PathQuery::Rides rides, double limit, double spacing);

}  // namespace voxway
