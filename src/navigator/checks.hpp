// Refuses bad arguments, with a message that names the cause and the remedy.
#pragma once

#include <cmath>

#include "geometry/tolerances.hpp"
#include "navigator/contents.hpp"

namespace voxway {

/// All that a navmesh depends on, with their names.
inline constexpr std::array<std::pair<double Agent::*, const char*>, 7> agent_measures = {
    {{&Agent::radius, "radius"},
     {&Agent::height, "height"},
     {&Agent::step, "step"},
     {&Agent::slope, "slope"},
     {&Agent::drop, "drop"},
     {&Agent::climb, "climb"},
     {&Agent::jump, "jump"}}};

/// For a runtime world that is asked for an agent who differs in this.
[[noreturn]] void refuse_agent(const Source& source, double Agent::* measure);

void check(const Model& model);
void check(const Agent& agent);
void check(const RouteOptions& options);
void check(const Obstacle& obstacle);
void check(const Site& site);
void check(const Zone& zone);
void check(const Link& link);
void check(const BakeOptions& options);

inline bool is_near(const Point& point) {
  return std::abs(point.x) <= farthest && std::abs(point.y) <= farthest && std::abs(point.z) <= farthest;
}
[[noreturn]] void refuse_point(const char* what);
inline void check(const Point& point, const char* what) {
  if (!is_near(point)) refuse_point(what);
}

}  // namespace voxway
