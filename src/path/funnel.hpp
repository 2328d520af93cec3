// Pulls a leg taut round the corners of its corridor, a radius away from each.
#pragma once

#include <vector>

#include "path/corridor.hpp"

namespace voxway {

struct PullOptions {
  double radius = 0;
  double margin = 0;  ///< More to keep from each corner, as far as its portals have room.
  bool smooth = false;
};

/// The cosine of the sharpest turn in a smooth route: just under 15 degrees.
inline constexpr double smooth_turn = 0.9675;

/// Appends the leg's points after its first to `line`. Each straight is checked against the walls around it.
/// False if no safe line was found.
bool pull_taut(const Ground& ground, const Leg& leg, const PullOptions& options, std::vector<Vec2>& line);

/// Rounds what sharp corners a line has, as far as there is room. It starts at `from`.
void round_corners(const Ground& ground, const Spot& from, double radius, std::vector<Vec2>& line);

/// A straight between two corners may be this much nearer to a wall than the radius.
inline constexpr double arc_tolerance = 0.006;

/// Whether a disc can follow a line that starts at `from`, to within `arc_tolerance`.
bool can_follow(const Ground& ground, Spot from, std::span<const Vec2> line, double radius);

}  // namespace voxway
