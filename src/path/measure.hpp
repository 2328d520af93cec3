// Projects a line in plan onto the surface, and measures the room around it. Heights are thinned by swinging-
// door compression.
//
// Invariant: between steps, the line's height is within `surface_tolerance` of the floor's.
#pragma once

#include <span>
#include <vector>

#include "path/corridor.hpp"

namespace voxway {

/// Appends the points of a line that starts at `from`, with more wherever the floor changes its height or
/// slope. On stairs they run along the nosings. Returns the least headroom over it, which may be infinite.
double project_onto_surface(const NavMesh& navmesh, const Location& from, std::span<const Vec2> line,
                            std::vector<Point>& points);

/// The least width from wall to wall along a leg.
double narrowest_width(const NavMesh& navmesh, const Corridor& leg);

}  // namespace voxway
