// The places where some other body could go: lower, steeper, or a higher step. They explain why there is no
// route.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "navmesh/profile.hpp"
#include "scene/scene.hpp"

namespace voxway {

/// The highest step, and the lowest gap, that still count as a way.
inline constexpr double highest_hurdle = 1;
inline constexpr double lowest_gap = 0.1;
/// How far outside a tile its hurdles are looked for.
inline constexpr double hurdle_margin = 0.01;

/// A convex piece of surface with at least `lowest_gap` of headroom.
struct Foothold {
  Point centre;
  double gradient = 0;
  const Triangle* floor = nullptr;
};

/// A way from one foothold to the next.
struct Hurdle {
  std::array<std::uint32_t, 2> footholds = {};
  Point at;
  std::array<double, 2> heights = {};  ///< Of the two floors there.
  double step = 0;
  double headroom = 0;  ///< May be infinite.
  const Triangle* step_cause = nullptr;
  const Triangle* headroom_cause = nullptr;
  /// On a tile's border, the second foothold is in the next tile. Then this is that border, and otherwise -1.
  std::int32_t seam = -1;
  Interval stretch;  ///< Along that border, in x or z.
};

struct TileHurdles {
  std::vector<Foothold> footholds;
  std::vector<Hurdle> hurdles;
};

TileHurdles find_hurdles(const Source& source, TileKey key, const Profile& profile);

}  // namespace voxway
