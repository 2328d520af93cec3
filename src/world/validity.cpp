// Whether a given line can be followed. It is measured against the walls themselves, so the answer does not
// depend on how a navmesh rounds their corners.
#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "world/checks.hpp"
#include "world/queries.hpp"

namespace voxway {
namespace {

/// Whether a ride can still be taken. It ends at `to`, in local coordinates.
bool is_open(const Snapshot& snapshot, const Ride& ride, Point to, const RouteOptions& options) {
  const std::vector<Link> links = snapshot.contents().local_links();
  const auto is_same = [&](const Link& link) {
    return link.name == ride.name && link.kind == ride.kind && !link.closed;
  };
  if (std::any_of(links.begin(), links.end(), is_same))
    return options.agent.stairs || !site::has_steps(ride.kind);
  if (!site::is_leap(ride.kind)) return false;
  const auto navigator = snapshot.navigator(options);
  const navmesh::Links& own = navigator->graph().links();
  for (std::uint32_t stop = 0; stop < own.stops().size(); ++stop) {
    if (!own.link_of(stop).stops.empty() || own.stops()[stop].order == 0) continue;
    const auto ends_at = [&](LinkKind kind, Point end) {
      return kind == ride.kind && distance(end, to) < 2 * corner_excess;
    };
    const Point landing = own.stops()[stop].position.point();
    const auto over = own.over(stop);
    if (ends_at(own.link_of(stop).kind, over.value_or(landing)) || (over && ends_at(LinkKind::jump, landing)))
      return true;
  }
  return false;
}

/// The floor at a point of a route. That may be in a slit between facets, which only the triangles cover.
std::optional<clearance::FloorPoint> floor_at(const clearance::ClearanceMesh& clearance, Point point,
                                              double off_floor) {
  auto floor = find_location(clearance, point, off_floor);
  if (floor) return floor;
  clearance.facets_near(Box{point, point}.grown({hairline, off_floor, hairline}),
                        [&](const clearance::FacetRef& ref) {
                          const Vec2 beside = nearest_inside(ref.tile->corners_of(*ref.facet), plan(point));
                          if (floor || distance(beside, plan(point)) > longest_slit) return;
                          if (const auto start = location_on(clearance, ref, beside))
                            floor = move_straight(clearance, *start, plan(point), 0);
                        });
  return floor;
}

/// Each point may be `off_floor` from the floor, and `tolerance` nearer to a wall than the radius.
bool can_pass(const Snapshot& snapshot, std::span<const Point> points, const RouteOptions& options,
              double off_floor, double tolerance) {
  std::vector<Point> local;
  for (const Point point : points) {
    check(point, "the line");
    local.push_back(snapshot.contents().frame().to_local(point));
  }
  const double radius = std::max(options.agent.radius - tolerance, 0.0);
  if (options.fly) {
    for (std::size_t i = 0; i < local.size(); ++i) {
      if (!snapshot.airspace().is_clear(local[i == 0 ? 0 : i - 1], local[i], radius)) return false;
    }
    return true;
  }
  const auto clearances = snapshot.clearances(options.agent);
  auto floor = floor_at(*clearances->clearance(), local[0], off_floor);
  for (const Point point : local) {
    if (floor) floor = move_straight(*clearances->clearance(), *floor, plan(point), radius);
    if (!floor || std::abs(floor->height() - point.y) > off_floor) return false;
  }
  return true;
}

}  // namespace

bool World::is_clear(Point from, Point to, const RouteOptions& options) const {
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  return can_pass(*snapshot, std::array{from, to}, local, std::max(local.agent.step, sunk_tolerance),
                  local.fly ? 2 * width_slack : wall_slack + chord_tolerance + 2 * weld_tolerance);
}

bool World::is_valid(const Route& route) const {
  return is_valid(route, {.agent = route.agent, .fly = route.fly});
}

bool World::is_valid(const Route& route, const RouteOptions& options) const {
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  // A stride off a step may pass over a seam as deep as another.
  const double off_floor = 2 * local.agent.step + 0.02;
  std::size_t first = 0;
  const auto can_pass_until = [&](std::size_t end) {
    if (end <= first || end > route.points.size()) return false;
    return can_pass(*snapshot, std::span(route.points).subspan(first, end - first), local, off_floor,
                    arc_tolerance);
  };
  for (const Ride& ride : route.links) {
    if (ride.index + 1 >= route.points.size()) return false;
    const Point landing = snapshot->contents().frame().to_local(route.points[ride.index + 1]);
    // Nothing is walked before a ride that the route starts on, or between the two halves of a vault.
    if (!is_open(*snapshot, ride, landing, local) || (ride.index != first && !can_pass_until(ride.index + 1)))
      return false;
    first = ride.index + 1;
  }
  return can_pass_until(route.points.size());
}

}  // namespace voxway
