// The questions that a World answers: into local coordinates, to the snapshot, and back.
#include "world/queries.hpp"

#include <algorithm>
#include <cmath>

#include "path/find_route.hpp"
#include "path/reach.hpp"
#include "path/steiner_graph.hpp"
#include "world/checks.hpp"
#include "world/ends.hpp"
#include "world/results.hpp"
#include "world/survey.hpp"

namespace voxway {
namespace {

Route fly(const Snapshot& snapshot, const Place& from, std::span<const Place> goals,
          const RouteOptions& options) {
  std::vector<Point> points;
  for (const Place& goal : goals) points.push_back(goal.at);
  Route route = snapshot.airspace().fly(from.at, points, options,
                                        [&](std::uint32_t id) { return snapshot.name_in_airspace(id); });
  route.cost = weighted_length(snapshot.contents().cost_zones(), route.points);
  return route;
}

bool is_open(const Contents& contents, const Ride& ride, const Agent& agent) {
  const bool steps = ride.kind == LinkKind::stairs || ride.kind == LinkKind::escalator;
  return (agent.stairs || !steps) &&
         std::any_of(contents.links().begin(), contents.links().end(), [&](const Link& link) {
           return link.name == ride.name && link.kind == ride.kind && !link.closed;
         });
}

bool can_pass(const Snapshot& snapshot, std::span<const Point> points, const RouteOptions& options,
              double off_floor, double tolerance) {
  std::vector<Point> local;
  for (const Point point : points) {
    check(point, "the line");
    local.push_back(snapshot.contents().frame().to_local(point));
  }
  if (!options.fly)
    return can_walk(*snapshot.query(options.agent, {{}, local[0]}, off_floor), local, off_floor, tolerance);
  for (std::size_t i = 0; i < local.size(); ++i) {
    if (!snapshot.airspace().is_clear(local[i == 0 ? 0 : i - 1], local[i],
                                      std::max(options.agent.radius - tolerance, 0.0)))
      return false;
  }
  return true;
}

}  // namespace

RouteOptions local_options(const Snapshot& snapshot, const RouteOptions& options) {
  check(options);
  return snapshot.contents().frame().to_local(options);
}

Route local_route(const Snapshot& snapshot, const Place& from, std::span<const Place> goals,
                  const RouteOptions& options) {
  return options.fly ? fly(snapshot, from, goals, options) : snapshot.route(from, goals, options);
}

Route World::route(const End& from, const End& to, const RouteOptions& options) const {
  return route_to_nearest(from, {&to, 1}, options);
}

Route World::route_to_nearest(const End& from, std::span<const End> goals,
                              const RouteOptions& options) const {
  if (goals.empty()) throw Error("a route needs at least one goal");
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  const Place start = local_end(snapshot->contents(), from, local, "from");
  const Goals ends = local_goals(snapshot->contents(), goals, local);
  Route route = local_route(*snapshot, start, ends.places, local);
  route.goal = ends.end_of(route.goal);
  return in_model(*snapshot, std::move(route), local);
}

Field World::field(std::span<const End> goals, double spacing, const RouteOptions& options) const {
  constexpr double most_samples = 50e6;
  constexpr double most_clearance = 2;
  if (options.fly) throw Error("a field is for walking, and cannot be made for flight");
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  const LocalFrame& frame = snapshot->contents().frame();
  const auto query = snapshot->query(local.agent);
  const NavMesh& navmesh = query->navmesh();
  const double local_spacing = frame.to_local(spacing);
  if (!(spacing > 0 && spacing <= farthest) ||
      lattice_area(navmesh) > most_samples * local_spacing * local_spacing) {
    throw Error(
        "spacing must be a number of metres above 0 that gives at most 50 million samples. Try a larger one");
  }
  std::vector<Location> ends;
  for (const Place& goal : local_goals(snapshot->contents(), goals, local).places) {
    if (const auto location = locate(*query, goal, local.snap)) ends.push_back(*location);
  }
  const Vec2 origin = {-std::fmod(frame.origin.x, spacing), -std::fmod(frame.origin.z, spacing)};
  const std::vector<Location> locations = lattice_locations(*query, origin * frame.scale, local_spacing);
  const auto costs = ends.empty() ? std::vector(locations.size(), infinity)
                                  : query->steiner_graph().costs_from(locations, ends, {local.agent.stairs});
  Field field = {spacing, {}};
  field.samples.reserve(locations.size());
  for (std::size_t i = 0; i < locations.size(); ++i) {
    const Location& location = locations[i];
    const NearWall wall =
        nearest_wall(navmesh, location.triangle, location.at, location.at, frame.to_local(most_clearance));
    field.samples.push_back(
        {frame.to_model(location.point()), frame.to_model(costs[i]), frame.to_model(wall.distance)});
  }
  return field;
}

std::optional<Point> World::snap(const End& near, const RouteOptions& options) const {
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  const Place end = local_end(snapshot->contents(), near, local, "the point to snap");
  const LocalFrame& frame = snapshot->contents().frame();
  if (local.fly) {
    const auto point = snapshot->airspace().snap(end.at, local);
    return point ? std::optional(frame.to_model(*point)) : std::nullopt;
  }
  const auto query = snapshot->query(local.agent, end, local.snap);
  const auto location = locate(*query, end, local.snap);
  return location ? std::optional(frame.to_model(location->point())) : std::nullopt;
}

std::optional<Point> World::random_point(const End& from, std::uint64_t seed,
                                         const RouteOptions& options) const {
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  const Place start = local_end(snapshot->contents(), from, local, "from");
  const LocalFrame& frame = snapshot->contents().frame();
  if (local.fly) {
    const auto point = snapshot->airspace().random_point(start.at, seed, local);
    return point ? std::optional(frame.to_model(*point)) : std::nullopt;
  }
  const auto query = snapshot->query(local.agent, start, local.snap);
  const auto location = locate(*query, start, local.snap);
  if (!location) return {};
  return frame.to_model(
      Reach(*query, *location, PathQuery::Rides{local.agent.stairs}).random_location(seed).point());
}

bool World::is_clear(Point from, Point to, const RouteOptions& options) const {
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  return can_pass(*snapshot, std::array{from, to}, local, std::max(local.agent.step, 0.3), 2 * width_slack);
}

bool World::is_valid(const Route& route, const RouteOptions& options) const {
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  std::size_t first = 0;
  const auto can_pass_until = [&](std::size_t end) {
    if (end <= first || end > route.points.size()) return false;
    const auto points = std::span(route.points).subspan(first, end - first);
    first = end;
    return can_pass(*snapshot, points, local, local.agent.step + 0.02, arc_tolerance);
  };
  for (const Ride& ride : route.links) {
    if (!is_open(snapshot->contents(), ride, local.agent) || !can_pass_until(ride.index + 1)) return false;
  }
  return can_pass_until(route.points.size());
}

WorldInfo World::info(const Agent& agent) const {
  check(agent);
  const auto snapshot = state_->now();
  const LocalFrame& frame = snapshot->contents().frame();
  const auto navmeshes = snapshot->navmeshes(frame.to_local(agent));
  Box box = Box::none();
  std::size_t triangles = 0;
  for (const auto& body : snapshot->contents().scene().bodies()) {
    const Box local = bounds_of(body.second->triangles);
    box = box.with(frame.to_model(local.min)).with(frame.to_model(local.max));
    if (!body.second->triangles[0].point) triangles += body.second->triangles.size();
  }
  if (box == Box::none()) box = {};
  return {box.min, box.max, triangles, floor_area(*navmeshes->navmesh()) / (frame.scale * frame.scale),
          navmeshes->storeys()};
}

Surface World::surface(const Agent& agent) const {
  check(agent);
  const auto snapshot = state_->now();
  const LocalFrame& frame = snapshot->contents().frame();
  Surface surface = surface_of(*snapshot->navmeshes(frame.to_local(agent))->navmesh());
  const auto to_model = [&](auto& shapes) {
    for (auto& shape : shapes) {
      for (Point& corner : shape) corner = frame.to_model(corner);
    }
  };
  to_model(surface.triangles);
  to_model(surface.walls);
  return surface;
}

}  // namespace voxway
