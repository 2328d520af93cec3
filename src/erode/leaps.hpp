// Drops, climbs and jumps, found from the geometry. Detour calls them off-mesh connections.
#pragma once

#include <span>
#include <vector>

#include "erode/erosion.hpp"

namespace voxway::erosion {

/// What an agent may do, as in Agent.
struct LeapLimits {
  double drop = 0;
  double climb = 0;
  double jump = 0;

  static LeapLimits of(const Agent& agent) { return {agent.drop, agent.climb, agent.jump}; }
  [[nodiscard]] bool any() const { return drop > 0 || climb > 0 || jump > 0; }
  friend bool operator==(const LeapLimits&, const LeapLimits&) = default;
};

struct Leap {
  LinkKind kind = LinkKind::jump;
  Point from;
  Point to;
  Point brink;                     ///< On the edge of the floor that it was found from.
  std::optional<Point> over = {};  ///< The top of a wall that it vaults: it climbs there, and jumps on.
};

/// What a leap costs beyond its length, so that a route walks where that is as good.
inline constexpr double leap_toll = 1;

std::vector<Leap> find_leaps(const Erosion& erosion, const scene::Scene& scene, const LeapLimits& limits);

/// The same for a clearance mesh that differs from the one of `base` only round these boxes.
std::vector<Leap> patch_leaps(std::span<const Leap> base, std::span<const Box> changes,
                              const Erosion& erosion, const scene::Scene& scene, const LeapLimits& limits);

}  // namespace voxway::erosion
