// Where walls stop short of each other.
#pragma once

#include <algorithm>
#include <vector>

#include "site/building/segments.hpp"

namespace voxway::site {

/// Nobody passes a narrower gap, in metres.
inline constexpr double narrowest_doorway = 0.5;
inline constexpr double thickest_wall = 0.65;

struct WallGap {
  Segment line;          ///< From the middle of a wall's end, straight on to the next wall.
  double thickness = 0;  ///< Of that wall. 0 for one that is drawn as a single line.
};

inline std::vector<Segment> lines_of(const std::vector<WallGap>& gaps) {
  std::vector<Segment> lines(gaps.size());
  std::transform(gaps.begin(), gaps.end(), lines.begin(), [](const WallGap& gap) { return gap.line; });
  return lines;
}

/// Those between two ends that face each other, and those of a door's width between an end and any wall.
std::vector<WallGap> find_gaps(const SegmentIndex& walls);

}  // namespace voxway::site
