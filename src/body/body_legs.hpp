// From the poses that a search has found to a route: shortened by shortcuts, and laid on the floor.
#pragma once

#include <cstdint>
#include <vector>

#include "body/body_motion.hpp"
#include "route/graph.hpp"

namespace voxway::body {

/// The poses from one ride to the next.
struct BodyLeg {
  std::vector<BodyPose> poses;
  std::int32_t boards = -1;
  std::int32_t alights = -1;
};

/// With `keeps_last_angle`, the body ends as it was found to.
void append_legs(const clearance::ClearanceMesh& clearance, const route::Graph& graph,
                 const BodyMotion& motion, std::vector<BodyLeg> legs, bool keeps_last_angle, Route& route);

}  // namespace voxway::body
