// The funnel algorithm for a disc: the shortest line through a corridor that stays a radius from each corner.
#pragma once

#include <vector>

#include "path/corridor.hpp"

namespace voxway {

struct FunnelOptions {
  double radius = 0;
  double margin = 0;  ///< More to keep from each corner, as far as its portals have room.
  bool smooth = false;
};

/// The cosine of the sharpest turn in a smooth route: just under 15 degrees.
inline constexpr double smooth_turn = 0.9675;

/// Appends the leg's points after its first to `line`. Each straight is checked against the walls around it.
/// False if no safe line was found.
bool funnel_path(const clearance::ClearanceMesh& clearance, const Corridor& leg, const FunnelOptions& options,
                 std::vector<Vec2>& line);

/// Rounds what sharp corners a line has, as far as there is room. It starts at `from`.
void round_corners(const clearance::ClearanceMesh& clearance, const clearance::FloorPoint& from,
                   double radius, std::vector<Vec2>& line);

/// Whether a disc can follow a line that starts at `from`, to within `arc_tolerance`.
bool can_follow(const clearance::ClearanceMesh& clearance, clearance::FloorPoint from,
                std::span<const Vec2> line, double radius);

}  // namespace voxway
