// The polygon that stands for the circle round a corner.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/tolerances.hpp"

namespace voxway {

/// The last digits of a sine differ between platforms, and would decide ties differently.
inline double portable(double value) { return std::round(value * 0x1p32) * 0x1p-32; }

/// How far the sides of a polygon round a circle may turn, if its corners are at most `excess` outside.
inline double turn_for(double radius, double excess) {
  return portable(2 * std::acos(radius / (radius + excess)));
}

/// Radians from one side of a fan to the next, where there is room.
inline double widest_turn(double radius) {
  constexpr double usual = std::numbers::pi / 6;  // Such sides make a way 2% longer than the arc does.
  return std::clamp(turn_for(radius, corner_excess / 5), std::min(usual, turn_for(radius, corner_excess)),
                    std::numbers::pi / 2);
}

/// The sides of a fan that turns by `turn` in all, and by no more than about `widest` at each.
inline int fan_steps(double turn, double widest) { return std::max(1, int(std::ceil(turn / widest - 0.01))); }

}  // namespace voxway
