// A route in words.
#include <fmt/core.h>

#include <cmath>

#include "io/route/route_formats.hpp"

namespace voxway {
namespace {

std::string duration(double seconds) {
  const long whole = std::lround(seconds);
  return whole < 60 ? fmt::format("{} s", whole) : fmt::format("{} min {} s", whole / 60, whole % 60);
}

}  // namespace

std::string point_text(Point point, const Site& site) {
  const Point p = outward(point, site);
  return site.geo ? fmt::format("{:.7f},{:.7f},{:.3g}", p.x, p.y, p.z)
                  : fmt::format("{:.2f},{:.2f},{:.2f}", p.x, p.y, p.z);
}

std::string place_text(const Place& place) {
  return place.name.find(place.number) != std::string::npos
             ? place.name
             : fmt::format("{} ({})", place.name, place.number);
}

std::string route_summary(const Route& route) {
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

std::string route_text(const Route& route) {
  std::string text = route_summary(route) + '\n';
  if (route.why) text += printable(route.why->text) + '\n';
  if (route.status == Status::start_blocked || route.status == Status::goal_blocked)
    text += "Check the point and --up, or try a larger --snap or a smaller --radius.\n";
  for (int number = 1; const Direction& direction : route.directions) {
    text += fmt::format("{:3}. {}", number++, printable(direction.text));
    text += direction.time >= 0.5 ? fmt::format(" ({})\n", duration(direction.time)) : "\n";
  }
  return text;
}

}  // namespace voxway
