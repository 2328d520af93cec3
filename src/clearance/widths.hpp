// Widths from wall to wall.
#pragma once

#include <cstdint>

#include "clearance/floor_point.hpp"

namespace voxway::clearance {

/// Whether an edge between two triangles leaves a wall square, so that its length is a width.
bool is_bottleneck(const ClearanceMesh& clearance, std::int32_t edge);

/// The least width through a point of a triangle, or `least` if that is less.
double width_at(const ClearanceMesh& clearance, std::int32_t triangle, Vec2 at, double least);

}  // namespace voxway::clearance
