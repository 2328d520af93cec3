// Lays a line in plan onto the floor, and measures the room around it.
#pragma once

#include <span>
#include <vector>

#include "path/corridor.hpp"

namespace voxway {

/// Appends the points of a line that starts at `from`, with more wherever the floor changes its height or
/// slope. On stairs they run along the nosings. Returns the least headroom over it, which may be infinite.
double drape(const Ground& ground, const Spot& from, std::span<const Vec2> line, std::vector<Point>& points);

/// The least width from wall to wall along a leg.
double narrowest_width(const Ground& ground, const Leg& leg);

}  // namespace voxway
