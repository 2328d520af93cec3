// The long section of a line: its heights over the floor, thinned by swinging-door compression.
//
// Invariant: between steps and seams, the line's height is within `surface_tolerance` of the floor's.
#pragma once

#include <span>
#include <vector>

#include "base/scratch_list.hpp"
#include "geometry/polygon.hpp"
#include "navmesh/navmesh.hpp"

namespace voxway::route {

/// A point where the line starts, bends or ends.
struct LineCorner {
  Vec2 point;
  double at;          // Metres along the line.
  Vec2 heading = {};  // The unit vector from the one before.
};

/// A part of the line that is on one plane, and in one straight unless that plane is level.
struct LineStretch {
  const Plane* floor;
  Vec2 start;
  double at;  // Metres along the line.
};

/// A height, at so many metres along the line.
struct Mark {
  double at;
  double height;
};

/// It keeps its storage from one line to the next.
class LongSection {
 public:
  /// Appends the points of a line after its first, with the floor before each seam carried on over it.
  void add_points(std::span<const LineCorner> corners, std::span<LineStretch> stretches,
                  const navmesh::Gait& gait, std::vector<Point>& points);

 private:
  ScratchList<Mark> tread_;
};

}  // namespace voxway::route
