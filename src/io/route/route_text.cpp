// A route in words.
#include <fmt/core.h>

#include <cmath>

#include "voxway/io.hpp"

namespace voxway {
namespace {

std::string duration(double seconds) {
  const long whole = std::lround(seconds);
  return whole < 60 ? fmt::format("{} s", whole) : fmt::format("{} min {} s", whole / 60, whole % 60);
}

}  // namespace

std::string to_string(const Route& route) {
  if (route.status == Status::start_blocked)
    return "No route: there is no room for this agent near the start.";
  if (route.status == Status::goal_blocked) return "No route: there is no room for this agent near the goal.";
  if (route.status == Status::unreachable) return "No route: the goal is out of reach.";
  std::string text =
      fmt::format("{} of {:.1f} m", route.status == Status::found ? "Route" : "Partial route", route.length);
  double seconds = 0;
  for (const Direction& direction : route.directions) seconds += direction.time;
  if (seconds >= 1) text += ", about " + duration(seconds);
  if (route.narrowest) text += fmt::format(", narrowest {:.2f} m", *route.narrowest);
  if (route.headroom) text += fmt::format(", headroom {:.2f} m", *route.headroom);
  return text + '.';
}

std::string to_string(const Direction& direction) {
  return direction.time >= 0.5 ? fmt::format("{} ({})", direction.text, duration(direction.time))
                               : direction.text;
}

}  // namespace voxway
