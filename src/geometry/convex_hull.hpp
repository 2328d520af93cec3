// Convex polygons round a set of points in plan.
#pragma once

#include <vector>

#include "geometry/vector.hpp"

namespace voxway {

/// Sets `hull` to the corners of the convex hull, with the inside on the left. Reorders `points`, which must
/// not all be on one line.
void convex_hull(std::vector<Vec2>& points, std::vector<Vec2>& hull);

/// Takes sides off a convex polygon by extending their neighbours, while it has more than four and no new
/// corner is further than `tolerance` from the polygon as it was.
void circumscribe(std::vector<Vec2>& polygon, double tolerance);

}  // namespace voxway
