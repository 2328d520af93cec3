// Whether a given line can be followed.
#include <algorithm>

#include "navmesh/nearest.hpp"
#include "world/view.hpp"

namespace voxway {
namespace {

/// Whether a ride can still be taken. It ends at `to`.
bool is_open(View& view, const Ride& ride, Point to) {
  if (!view.options().agent.stairs && site::has_steps(ride.kind)) return false;
  const navmesh::Links& links = view.navigator().graph().links();
  return std::any_of(links.entries().begin(), links.entries().end(), [&](const navmesh::Links::Entry& entry) {
    if (entry.link.closed || entry.link.stops.empty()) return false;
    if (!entry.leap) return entry.link.name == ride.name && entry.link.kind == ride.kind;
    const auto ends_at = [&](LinkKind kind, Point end) {
      return kind == ride.kind && distance(end, to) < 4 * corner_excess;
    };
    return links.is_placed(entry.first_stop) && links.is_placed(entry.first_stop + 1) &&
           (ends_at(entry.leap->kind, entry.leap->over.value_or(entry.leap->to)) ||
            (entry.leap->over && ends_at(LinkKind::jump, entry.leap->to)));
  });
}

/// Each point may be `off_floor` from the floor, and `tolerance` nearer to a wall than the radius.
bool can_pass(View& view, std::span<const Point> line, double off_floor, double tolerance) {
  if (view.options().fly)
    return view.baker().is_clear_in_air(view, line, std::max(view.options().agent.radius - tolerance, 0.0));
  const navmesh::NavMesh& navmesh = view.navigator().navmesh();
  auto at = navmesh.locate(line[0], {line[0].y - off_floor, line[0].y + off_floor});
  if (!at) {
    at = nearest_standing(navmesh, line[0], off_floor + corner_excess, [&](const navmesh::Position& near) {
      return distance(near.at, plan(line[0])) <= corner_excess;
    });
  }
  Point from = line[0];
  for (const Point to : line) {
    if (at) at = follow_line(navmesh, *at, plan(from), plan(to), tolerance);
    if (!at || std::abs(at->height - to.y) > off_floor) return false;
    from = to;
  }
  return true;
}

}  // namespace

bool World::is_clear(Point from, Point to, const RouteOptions& options) const {
  View view(*state_, options);
  const std::array line = {view.take_in(from, "the line"), view.take_in(to, "the line")};
  return can_pass(view, line, std::max(view.options().agent.step, sunk_tolerance),
                  options.fly ? 2 * width_slack : chord_tolerance);
}

bool World::is_valid(const Route& route) const {
  return is_valid(route, {.agent = route.agent, .fly = route.fly});
}

bool World::is_valid(const Route& route, const RouteOptions& options) const {
  View view(*state_, options);
  std::vector<Point> points;
  points.reserve(route.points.size());
  for (const Point point : route.points) points.push_back(view.take_in(point, "the line"));
  // A point may be a step above the floor where a stride begins, and another where it passes over a seam.
  const double off_floor = 2 * view.options().agent.step + 0.02;
  std::size_t first = 0;
  const auto can_pass_until = [&](std::size_t end) {
    return end > first &&
           can_pass(view, std::span(points).subspan(first, end - first), off_floor, arc_tolerance);
  };
  for (const Ride& ride : route.links) {
    // Nothing is walked before a ride that the route starts on, or between the two halves of a vault.
    if (ride.index + 1 >= points.size() || !is_open(view, ride, points[ride.index + 1]) ||
        (ride.index != first && !can_pass_until(ride.index + 1)))
      return false;
    first = ride.index + 1;
  }
  return can_pass_until(points.size());
}

}  // namespace voxway
