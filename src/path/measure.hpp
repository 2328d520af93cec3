// Projects a line in plan onto the surface, and measures the headroom over it.
//
// Invariant: a line that runs along a riser stays on the floor that it came from.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "clearance/floor_point.hpp"

namespace voxway {

/// Appends the points of a line that starts at `from`, with more wherever the floor changes its height or
/// slope. On stairs they run along the nosings, and they pass over the seams between tiles. Returns the least
/// headroom over it, which may be infinite; or nothing, if the facets leave a part of it without floor.
std::optional<double> project_onto_surface(const clearance::ClearanceMesh& clearance,
                                           const clearance::FloorPoint& from, std::span<const Vec2> line,
                                           std::vector<Point>& points);

/// The length of such a line, weighted by `areas` if there are any. Infinite if a part of it has no floor.
double cost_along(const clearance::ClearanceMesh& clearance, const scene::Areas* areas,
                  const clearance::FloorPoint& from, std::span<const Vec2> line);

/// A threshold or a joint of this height adds nothing to speak of.
inline constexpr double level_enough = 0.03;

/// As `cost_along` for one straight, but quick where that is level. 0 if the floor ends first.
double cost_of_straight(const clearance::ClearanceMesh& clearance, const scene::Areas& areas,
                        const clearance::FloorPoint& from, Vec2 to);

}  // namespace voxway
