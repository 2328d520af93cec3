// The least width across a route.
#pragma once

#include "path/corridor.hpp"

namespace voxway {

/// The least width from wall to wall that a leg passes between its ends, or `least` if that is less.
double narrowest_portal(const clearance::ClearanceMesh& clearance, const Corridor& leg, double least);

/// The least width from wall to wall through a point, or `least` if that is less.
double width_at(const clearance::ClearanceMesh& clearance, const clearance::FloorPoint& location,
                double least);

}  // namespace voxway
