// Lattices of Steiner points, over which a weighted search skirts hills.
#pragma once

#include <span>

#include "path/area_mesh.hpp"

namespace voxway {

/// For the journeys between these ends that cost less than `limit`. The spacing may come out wider.
/// If there is a line `along`, the points keep to a band round it.
Lattice lattice_between(const PathQuery& query, const clearance::FloorPoint& from,
                        std::span<const clearance::FloorPoint> goals, PathQuery::Rides rides, double limit,
                        double spacing, std::span<const Point> along);

/// Whether hills make a route more than `factor` times as long. What only rises or only falls is no hill.
bool is_lengthened_by_hills(const clearance::ClearanceMesh& clearance, const Route& route, double factor);

/// On every triangle with a hill in it.
Lattice lattice_on_hills(const PathQuery& query);

}  // namespace voxway
