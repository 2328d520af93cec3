// The standing place nearest to a point in space, as far as the navmesh alone can tell.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "navmesh/navmesh.hpp"

namespace voxway::navmesh {

/// The standing place that a point is at, over or a little under.
inline std::optional<Position> standing_at(const NavMesh& navmesh, Point point, double reach) {
  const double step = navmesh.gait().step;
  return navmesh.locate(point, {point.y - std::min(std::max(step, sunk_tolerance), reach) - end_tolerance,
                                point.y + std::min(step, reach) + end_tolerance});
}

using Accepts = std::function<bool(const Position&)>;

/// The nearest within `reach` that is accepted, and is not on a storey above the point.
std::optional<Position> nearest_standing(const NavMesh& navmesh, Point point, double reach,
                                         const Accepts& accepts);

}  // namespace voxway::navmesh
