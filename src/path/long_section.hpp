// The long section of a line: its heights over the floor, thinned by swinging-door compression.
//
// Invariant: between steps and seams, the line's height is within `surface_tolerance` of the floor's.
#pragma once

#include <span>
#include <vector>

#include "clearance/profile.hpp"
#include "geometry/polygon.hpp"

namespace voxway {

/// A point where the line starts, bends or ends.
struct LineCorner {
  Vec2 point;
  double at;  // Metres along the line.
};

/// A part of the line that is on one plane, and in one straight.
struct LineStretch {
  const Plane* floor;
  Vec2 start;
  double at;  // Metres along the line.
};

/// Appends the points of a line, with the floor before each seam carried on over it.
void add_points(std::span<const LineCorner> corners, std::span<LineStretch> stretches,
                const clearance::Profile& profile, std::vector<Point>& points);

}  // namespace voxway
