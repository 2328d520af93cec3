// Moves a point in space to the nearest place where the agent can stand.
#pragma once

#include <functional>
#include <optional>

#include "erode/erosion.hpp"
#include "navmesh/nearest.hpp"

namespace voxway::erosion {

using IsSolid = std::function<bool(const navmesh::Position&)>;

/// The standing place nearest to a point in space, on its own storey and not through a wall. A point on an
/// object's side, or in one that has no room for the agent, comes out of it. With `is_solid`, the point is
/// known to be in an object, and leaves it by one face for a place that is in none.
std::optional<navmesh::Position> snap(const Erosion& erosion, const scene::Scene& scene, Point point,
                                      double reach, const IsSolid& is_solid = {});

}  // namespace voxway::erosion
