// A route on the plans of the storeys that it visits.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "draw/plans.hpp"
#include "draw/storey_sheet.hpp"
#include "geometry/vector.hpp"
#include "site/floor_at.hpp"

namespace voxway {
namespace {

constexpr Rgb walk_colour{37, 99, 235};
constexpr Rgb ride_colour{147, 51, 234};

std::string label_of(const Why& why) {
  if (why.has && !why.needs) return "No room to turn";
  if (!why.has) return why.kind == Why::Kind::closed ? "Closed" : "No way through";
  if (why.kind == Why::Kind::too_steep)
    return fmt::format("{:.0f} degrees, {:g} allowed", *why.has, *why.needs);
  if (why.kind == Why::Kind::step_too_high)
    return fmt::format("{:.2f} m step, {:.2f} m allowed", *why.has, *why.needs);
  return fmt::format("{:.2f} m {}, {:.2f} m needed", *why.has,
                     why.kind == Why::Kind::too_low ? "high" : "wide", *why.needs);
}

bool is_ride(const Route& route, std::size_t index) {
  return std::any_of(route.links.begin(), route.links.end(),
                     [&](const Ride& ride) { return ride.index == index; });
}

// The route's points, and more on long climbs, which may cross a whole storey between two points.
std::vector<Point> points_on_every_storey(const Route& route, Up up) {
  std::vector<Point> points;
  for (std::size_t i = 0; i + 1 < route.points.size(); ++i) {
    const Point move = route.points[i + 1] - route.points[i];
    const int parts = is_ride(route, i)
                          ? 1
                          : 1 + static_cast<int>(std::min(std::abs(site::upright(move, up).y), 1e4) /
                                                 site::storey_tolerance);
    for (int part = 0; part < parts; ++part) points.push_back(route.points[i] + move * (1.0 * part / parts));
  }
  if (!route.points.empty()) points.push_back(route.points.back());
  return points;
}

void draw_line(StoreySheet& sheet, const Route& route) {
  std::vector<std::array<Point, 2>> walked;
  std::vector<std::array<Point, 2>> ridden;
  for (std::size_t i = 0; i + 1 < route.points.size(); ++i)
    (is_ride(route, i) ? ridden : walked).push_back({route.points[i], route.points[i + 1]});
  sheet.line(ridden, ride_colour, 2);
  sheet.line(walked, white, 7);
  sheet.line(walked, walk_colour, 4);
}

// About a body's length apart, and wherever it has turned.
void draw_body(StoreySheet& sheet, const Route& route, LongBody body, Up up) {
  constexpr double turned = 0.92;  // The cosine of 23 degrees.
  std::vector<std::array<Point, 2>> sides;
  Point last_at;
  Point last_axis;
  const auto add = [&](Point at, Point axis, bool always) {
    if (!always && distance(at, last_at) < 1.2 * body.length && std::abs(dot(axis, last_axis)) > turned)
      return;
    const Point along = axis * (body.length / 2);
    const Point across = cross(axis, site::along_model({0, 1, 0}, up)) * (body.width / 2);
    const std::array corners = {at + along + across, at + along - across, at - along - across,
                                at - along + across};
    for (std::size_t i = 0; i < 4; ++i) sides.push_back({corners[i], corners[(i + 1) % 4]});
    last_at = at;
    last_axis = axis;
  };
  for (std::size_t i = 0; i + 1 < route.headings.size(); ++i) {
    const int parts = is_ride(route, i) ? 1 : 16;
    for (int part = 0; part < parts; ++part) {
      const double share = 1.0 * part / parts;
      const Point axis = route.headings[i] + (route.headings[i + 1] - route.headings[i]) * share;
      add(route.points[i] + (route.points[i + 1] - route.points[i]) * share, axis * (1 / norm(axis)),
          i == 0 && part == 0);
    }
  }
  if (!route.headings.empty()) add(route.points.back(), route.headings.back(), true);
  sheet.line(sides, ride_colour, 1.5);
}

// Where the route leaves one plan and enters the next.
void mark_changes(StoreySheet& sheet, const Route& route) {
  for (const Ride& ride : route.links) {
    sheet.mark(route.points.at(ride.index), ride_colour,
               ride.name.empty() ? std::string(name_of(ride.kind)) : ride.name);
    sheet.mark(route.points.at(ride.index + 1), ride_colour, ride.name);
  }
  for (std::size_t i = 0; i + 1 < route.directions.size(); ++i) {
    const Direction& climb = route.directions[i];
    const Point foot = route.points.at(climb.index);
    const Point head = route.points.at(route.directions[i + 1].index);
    if (climb.kind == Direction::Kind::link || &sheet.storey_of(foot) == &sheet.storey_of(head)) continue;
    sheet.mark(foot, walk_colour, "To " + sheet.storey_of(head).name);
    sheet.mark(head, walk_colour, "From " + sheet.storey_of(foot).name);
  }
}

}  // namespace

Drawing route_drawing(const Route& route, const World& world, const WriteRouteOptions& options) {
  const std::optional<Point> start = route.points.empty() ? options.from : route.points.front();
  const bool arrives = route.status == Status::found && !route.points.empty();
  const std::optional<Point> goal = arrives ? route.points.back() : options.to;
  std::vector<Point> subject = points_on_every_storey(route, world.model().up);
  if (start) subject.push_back(*start);
  if (route.why) subject.push_back(route.why->at);
  if (goal) subject.push_back(*goal);

  StoreySheet sheet(world, options.agent.value_or(route.agent), std::move(subject));
  if (options.body) draw_body(sheet, route, *options.body, world.model().up);
  draw_line(sheet, route);
  if (route.why) sheet.mark(route.why->at, ink::warning, label_of(*route.why));
  mark_changes(sheet, route);
  if (start) sheet.mark(*start, ink::start, "Start");
  if (goal) sheet.mark(*goal, ink::goal, "Goal");
  return std::move(sheet).finish(to_string(route), route.why ? route.why->text : "");
}

}  // namespace voxway
