// The windows of a drawing that are on a layer of no known name.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/dxf/doors.hpp"

namespace voxway::dxf {

/// A gap in a wall that has no door, and lines along it on such a layer.
struct CrossedGap {
  site::Segment line;
  std::string layer;
  bool is_window =
      false;  ///< It has sills and a pane, or both faces of a pane. Less may be a threshold or a lintel.
};

std::vector<CrossedGap> find_crossed_gaps(std::span<const RoledStroke> strokes,
                                          std::vector<site::Segment> walls, std::vector<site::Segment> doors);

}  // namespace voxway::dxf
