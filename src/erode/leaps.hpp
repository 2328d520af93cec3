// Drops, climbs and jumps, found from the geometry. Detour calls them off-mesh connections.
#pragma once

#include <span>
#include <vector>

#include "erode/erosion.hpp"
#include "navmesh/links.hpp"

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

using navmesh::Leap;

/// How far beyond its brink a leap may land, and then stand.
double leap_reach(const LeapLimits& limits, const navmesh::Gait& gait);

/// Those whose brinks are within `bounds` in plan.
std::vector<Leap> find_leaps(const Erosion& erosion, const scene::Scene& scene, const LeapLimits& limits,
                             const Box& bounds);

}  // namespace voxway::erosion
