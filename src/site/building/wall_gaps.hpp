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

  /// Where that wall's two faces would go on.
  [[nodiscard]] std::array<Segment, 2> faces() const {
    const Vec2 half = left_of(direction_of(line)) * (thickness / 2);
    return {{{line[0] - half, line[1] - half}, {line[0] + half, line[1] + half}}};
  }
};

inline std::vector<Segment> lines_of(const std::vector<WallGap>& gaps) {
  std::vector<Segment> lines(gaps.size());
  std::transform(gaps.begin(), gaps.end(), lines.begin(), [](const WallGap& gap) { return gap.line; });
  return lines;
}

/// Those between two ends that face each other, and those between an end and any wall that are of a door's
/// width, or under which both its faces go on among the `sills`.
std::vector<WallGap> find_gaps(const SegmentIndex& walls, const SegmentIndex& sills = SegmentIndex({}));

}  // namespace voxway::site
