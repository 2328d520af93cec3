// Moves a point in space to the nearest place where the agent can stand.
#pragma once

#include <optional>

#include "clearance/floor_point.hpp"

namespace voxway {

/// The standing place nearest to a point in space, on its own storey and not through a wall. A point on an
/// object's side, or in one that has no room for the agent, comes out of it.
std::optional<clearance::FloorPoint> snap(const clearance::ClearanceMesh& clearance,
                                          const scene::Scene& scene, Point point, double radius,
                                          double reach);

}  // namespace voxway
