// One person's step: where to head, and how fast.
#pragma once

#include <cstdint>

#include "crowd/body_hash.hpp"
#include "crowd/pedestrian.hpp"

namespace voxway::crowd {

/// Its multiples spread evenly round a circle.
constexpr double golden_angle = 2.39996;

struct Moment {
  double time = 0;
  double step = 0;     ///< Seconds.
  double widest = 0;   ///< The largest radius in the crowd.
  double fastest = 0;  ///< The highest speed.
  bool any_standing = false;
};

/// How far beyond their own body a person heeds others.
inline constexpr double heeded_gap = 1;

/// Looks the way up anew, if that is due.
void plan_way(Pedestrian& person, const BodyHash& others, const Moment& moment);

/// Moves a person who is on the floor. It reads `others` and changes only `person`, so all may move at once.
void take_step(Pedestrian& person, std::uint32_t id, const BodyHash& others, const Moment& moment);

}  // namespace voxway::crowd
