// What each kind of link is to those who take it.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "voxway/model.hpp"

namespace voxway::site {

inline constexpr double walking_speed = 1.3;  ///< Metres a second, like the next three.
inline constexpr double stair_speed = 0.6;    ///< Along the slope, on stairs and escalators.
inline constexpr double lift_speed = 1;
inline constexpr double leap_speed = 3;
inline constexpr double lift_wait = 20;  ///< Seconds.

inline bool has_steps(LinkKind kind) { return kind == LinkKind::stairs || kind == LinkKind::escalator; }
inline bool is_leap(LinkKind kind) { return kind >= LinkKind::drop; }

/// Without the wait for a lift.
inline double ride_seconds(LinkKind kind, double length) {
  if (kind == LinkKind::lift) return length / lift_speed;
  if (has_steps(kind) || kind == LinkKind::climb) return length / stair_speed;
  return length / (is_leap(kind) ? leap_speed : walking_speed);
}

/// How many ride a flight of this width and length at once, so that no more pass than would on real stairs.
inline std::optional<int> capacity_of(LinkKind kind, double width, double length) {
  constexpr double unused = 0.3;         // Metres of the width, along the two sides.
  constexpr double flow_to_a_metre = 1;  // People a second, like the next two.
  constexpr double single_file = 0.6;
  constexpr double escalator_flow = 1.25;
  constexpr double most = 1e6;
  if (!has_steps(kind)) return {};
  const double flow = kind == LinkKind::escalator ? escalator_flow
                                                  : std::max(flow_to_a_metre * (width - unused), single_file);
  return int(std::clamp(std::round(flow * ride_seconds(kind, length)), 1.0, most));
}

/// As patterns, site files and JSON spell them.
inline constexpr std::array link_kind_names = {"lift", "stairs", "escalator", "ramp",
                                               "door", "drop",   "climb",     "jump"};

}  // namespace voxway::site
