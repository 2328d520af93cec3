// Moves a point in space to the nearest place where the agent can stand.
#pragma once

#include <functional>
#include <optional>

#include "erode/erosion.hpp"

namespace voxway::erosion {

/// The standing place that a point is at, over or a little under. It is what `snap` gives, but for solids.
inline std::optional<navmesh::Position> standing_at(const navmesh::NavMesh& navmesh, Point point,
                                                    double reach) {
  const double step = navmesh.gait().step;
  return navmesh.locate(point, {point.y - std::min(std::max(step, sunk_tolerance), reach) - end_tolerance,
                                point.y + std::min(step, reach) + end_tolerance});
}

using IsSolid = std::function<bool(const navmesh::Position&)>;

/// The standing place nearest to a point in space, on its own storey and not through a wall. A point on an
/// object's side, or in one that has no room for the agent, comes out of it. With `is_solid`, the point is
/// known to be in an object, and leaves it by one face for a place that is in none.
std::optional<navmesh::Position> snap(const Erosion& erosion, const scene::Scene& scene, Point point,
                                      double reach, const IsSolid& is_solid = {});

}  // namespace voxway::erosion
