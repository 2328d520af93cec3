// The questions that a World answers: into local coordinates, to the snapshot, and back.
#include "world/queries.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "body/long_body.hpp"
#include "clearance/surface_walk.hpp"
#include "path/corridor_search.hpp"
#include "path/find_route.hpp"
#include "path/lattice.hpp"
#include "path/reach.hpp"
#include "path/slide.hpp"
#include "path/snap.hpp"
#include "site/places.hpp"
#include "world/checks.hpp"
#include "world/ends.hpp"
#include "world/results.hpp"
#include "world/surface.hpp"
#include "world/survey.hpp"

namespace voxway {
namespace {

Route fly(const Snapshot& snapshot, const Place& from, std::span<const Place> goals,
          const RouteOptions& options) {
  std::vector<Point> points;
  for (const Place& goal : goals) points.push_back(goal.at);
  return snapshot.airspace().fly(
      from.at, points, options, [&](std::uint32_t id) { return name_in_airspace(snapshot.contents(), id); },
      snapshot.contents().prices().areas);
}

/// The disc that fits inside the body goes first. Where it cannot, its reason is the body's.
Route carry(const Snapshot& snapshot, const Place& from, std::span<const Place> goals, RouteOptions options) {
  options.agent.radius = std::min(options.body->width, options.body->length) / 2;
  options.agent.drop = options.agent.climb = options.agent.jump = 0;
  Route disc = snapshot.route(from, goals, options);
  if (disc.points.empty()) return disc;
  const auto query = snapshot.query(options.agent);
  const auto start = locate(*query, Place{{}, disc.points.front()}, options.agent.step + query->radius());
  std::vector<clearance::FloorPoint> ends;
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; i < goals.size(); ++i) {
    if (i != disc.goal && disc.status != Status::found) continue;
    const auto end = i == disc.goal
                         ? locate(*query, Place{{}, disc.points.back()}, options.agent.step + query->radius())
                         : locate(*query, goals[i], options.snap);
    if (!end) continue;
    ends.push_back(*end);
    numbers.push_back(i);
  }
  if (!start || ends.empty()) clearance::refuse_unconfirmed("its ends are not on the floor");
  Route route = body::find_body_route(*query, *start, ends, options);
  route.goal = numbers[route.goal];
  if (route.status == Status::found && disc.status == Status::partial) {
    route.status = Status::partial;
    route.why = disc.why;
  }
  return route;
}

/// Whether a ride can still be taken. It ends at `to`, in local coordinates.
bool is_open(const Snapshot& snapshot, const Ride& ride, Point to, const Agent& agent) {
  const std::vector<Link> links = snapshot.contents().local_links();
  const auto is_same = [&](const Link& link) {
    return link.name == ride.name && link.kind == ride.kind && !link.closed;
  };
  if (std::any_of(links.begin(), links.end(), is_same)) return agent.stairs || !site::has_steps(ride.kind);
  if (!site::is_leap(ride.kind)) return false;
  const auto query = snapshot.query(agent);
  for (std::uint32_t stop = query->first_leap() + 1; stop < query->stops().size(); stop += 2) {
    if (query->link_of(stop).kind == ride.kind &&
        distance(query->stops()[stop].location.point(), to) < arc_tolerance)
      return true;
  }
  return false;
}

/// Where a character stands, and the query that holds there.
struct Standing {
  std::shared_ptr<const Snapshot> snapshot;
  std::shared_ptr<const PathQuery> query;
  clearance::FloorPoint location;
  Vec2 to;

  Standing(std::shared_ptr<const Snapshot> now, Point from, Point towards, const RouteOptions& options)
      : snapshot(std::move(now)) {
    check(options);
    check(from, "from");
    check(towards, "to");
    if (options.fly || options.body) throw Error("only a walking disc can slide or cast a ray");
    const scene::LocalFrame& frame = snapshot->contents().frame();
    Agent agent = frame.to_local(options.agent);
    agent.drop = agent.climb = agent.jump = 0;
    const Point start = frame.to_local(from);
    const double reach = frame.to_local(options.snap);
    query = snapshot->query(agent);
    const auto found = snap(query->clearance(), query->scene(), start, query->radius(), reach);
    if (!found) throw Error("from: there is no room for the agent near this point. Try a larger snap");
    location = *found;
    to = plan(frame.to_local(towards));
  }
};

bool can_pass(const Snapshot& snapshot, std::span<const Point> points, const RouteOptions& options,
              double off_floor, double tolerance) {
  std::vector<Point> local;
  for (const Point point : points) {
    check(point, "the line");
    local.push_back(snapshot.contents().frame().to_local(point));
  }
  const double radius = std::max(options.agent.radius - tolerance, 0.0);
  if (!options.fly) return can_walk(snapshot.query(options.agent)->clearance(), local, radius, off_floor);
  for (std::size_t i = 0; i < local.size(); ++i) {
    if (!snapshot.airspace().is_clear(local[i == 0 ? 0 : i - 1], local[i], radius)) return false;
  }
  return true;
}

}  // namespace

RouteOptions local_options(const Snapshot& snapshot, const RouteOptions& options) {
  check(options);
  return snapshot.contents().frame().to_local(options);
}

Route local_route(const Snapshot& snapshot, std::span<const Place> starts, std::span<const Place> goals,
                  const RouteOptions& options) {
  Route best;
  for (const Place& from : starts) {
    Route route = options.fly    ? fly(snapshot, from, goals, options)
                  : options.body ? carry(snapshot, from, goals, options)
                                 : snapshot.route(from, goals, options);
    if (&from == starts.data() || std::pair(route.status, route.cost) < std::pair(best.status, best.cost))
      best = std::move(route);
  }
  return best;
}

Route World::route(const End& from, const End& to, const RouteOptions& options) const {
  return route_to_nearest(from, {&to, 1}, options);
}

Route World::route_to_nearest(const End& from, std::span<const End> goals,
                              const RouteOptions& options) const {
  if (goals.empty()) throw Error("a route needs at least one goal");
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  const Ends starts = local_ends(snapshot->contents(), {&from, 1}, local, "from");
  const Ends ends = local_ends(snapshot->contents(), goals, local, "to");
  Route route = local_route(*snapshot, starts.places, ends.places, local);
  route.goal = ends.end_of(route.goal);
  return in_model(*snapshot, std::move(route), local);
}

Field World::field(std::span<const End> goals, double spacing, const RouteOptions& options) const {
  constexpr double most_samples = 50e6;
  constexpr double most_clearance = 2;
  if (options.fly) throw Error("a field is for walking, and cannot be made for flight");
  if (options.body) throw Error("a field is for a disc, and cannot be made for a long body");
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  const scene::LocalFrame& frame = snapshot->contents().frame();
  const auto query = snapshot->query(local.agent);
  const clearance::ClearanceMesh& clearance = query->clearance();
  const double local_spacing = frame.to_local(spacing);
  if (!(spacing > 0 && spacing <= farthest) ||
      lattice_area(clearance) > most_samples * local_spacing * local_spacing) {
    throw Error(
        "spacing must be a number of metres above 0 that gives at most 50 million samples. Try a larger one");
  }
  const std::vector<clearance::FloorPoint> ends =
      locate(*query, local_ends(snapshot->contents(), goals, local, "to").places, local.snap);
  const Vec2 origin = {-std::fmod(frame.origin.x, spacing), -std::fmod(frame.origin.z, spacing)};
  const std::vector<clearance::FloorPoint> locations =
      lattice_locations(*query, origin * frame.scale, local_spacing);
  std::optional<AreaMesh> mesh;
  CorridorSearch search;
  if (!ends.empty()) {
    mesh.emplace(*query, lattice_on_hills(*query));
    search.flood(*mesh, ends, {local.agent.stairs, false, PathQuery::Rides::Way::backward});
  }
  Field field = {spacing, std::vector<Field::Sample>(locations.size())};
  parallel_for_ranges(locations.size(), [&](std::size_t i) {
    const clearance::FloorPoint& location = locations[i];
    const clearance::NearWall wall =
        nearest_wall(clearance, location.triangle, location.at, location.at, frame.to_local(most_clearance));
    field.samples[i] = {frame.to_model(location.point()),
                        ends.empty() ? infinity : frame.to_model(search.way_from(location).cost),
                        frame.to_model(wall.distance)};
  });
  return field;
}

std::optional<Point> World::snap(const End& near, const RouteOptions& options) const {
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  const Place end = local_end(snapshot->contents(), near, local, "the point to snap");
  const scene::LocalFrame& frame = snapshot->contents().frame();
  if (local.fly) {
    const auto point = snapshot->airspace().snap(end.at, local);
    return point ? std::optional(frame.to_model(*point)) : std::nullopt;
  }
  const auto query = snapshot->query(local.agent);
  const auto location = locate(*query, end, local.snap);
  return location ? std::optional(frame.to_model(location->point())) : std::nullopt;
}

std::optional<Point> World::random_point(const End& from, std::uint64_t seed,
                                         const RouteOptions& options) const {
  return random_point(from, seed, options, infinity);
}

std::optional<Point> World::random_point(const End& from, std::uint64_t seed, const RouteOptions& options,
                                         double within) const {
  if (!(within >= 0)) throw Error("within must be a number of metres, at least 0");
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  const Place start = local_end(snapshot->contents(), from, local, "from");
  const scene::LocalFrame& frame = snapshot->contents().frame();
  if (local.fly) {
    const auto point = snapshot->airspace().random_point(start.at, seed, local, frame.to_local(within));
    return point ? std::optional(frame.to_model(*point)) : std::nullopt;
  }
  const auto query = snapshot->query(local.agent);
  const auto location = locate(*query, start, local.snap);
  if (!location) return {};
  return frame.to_model(Reach(*query, *location, PathQuery::Rides{local.agent.stairs})
                            .random_location(seed, frame.to_local(within))
                            .point());
}

Point World::slide(Point from, Point to, const RouteOptions& options) const {
  const Standing start(state_->now(options), from, to, options);
  const clearance::FloorPoint end =
      voxway::slide(start.query->clearance(), start.location, start.to, start.query->radius());
  return start.snapshot->contents().frame().to_model(end.point());
}

std::optional<RayHit> World::raycast(Point from, Point to, const RouteOptions& options) const {
  const Standing start(state_->now(options), from, to, options);
  const clearance::ClearanceMesh& clearance = start.query->clearance();
  const Impact impact = sweep(clearance, start.location, start.to, start.query->radius());
  if (!impact.any()) return {};
  const Vec2 at = start.location.at + (start.to - start.location.at) * impact.share;
  const clearance::FloorPoint end = move_straight(clearance, start.location, at, 0).value_or(start.location);
  const Contents& contents = start.snapshot->contents();
  const Point normal = {impact.normal.x, 0, impact.normal.z};
  return RayHit{
      contents.frame().to_model(end.point()), contents.frame().direction_to_model(normal),
      contents.frame().to_model(distance(start.location.point(), end.point())),
      contents.name_of_wall(end.point() - normal * start.query->radius(), normal, clearance.profile())};
}

std::vector<Place> World::places(std::string_view name) const {
  return site::find_places(model().site, std::string(name));
}

bool World::is_clear(Point from, Point to, const RouteOptions& options) const {
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  return can_pass(*snapshot, std::array{from, to}, local, std::max(local.agent.step, 0.3), 2 * width_slack);
}

bool World::is_valid(const Route& route) const {
  return is_valid(route, {.agent = route.agent, .fly = route.fly});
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
    if (ride.index + 1 >= route.points.size()) return false;
    const Point landing = snapshot->contents().frame().to_local(route.points[ride.index + 1]);
    if (!is_open(*snapshot, ride, landing, local.agent)) return false;
    if (ride.index == 0 && site::is_leap(ride.kind)) {
      first = 1;  // It may start in the air.
    } else if (!can_pass_until(ride.index + 1)) {
      return false;
    }
  }
  return can_pass_until(route.points.size());
}

WorldInfo World::info(const Agent& agent) const {
  check(agent);
  const auto snapshot = state_->now();
  const scene::LocalFrame& frame = snapshot->contents().frame();
  const auto clearances = snapshot->clearances(frame.to_local(agent));
  Box box = Box::none();
  std::size_t triangles = 0;
  for (const auto& body : snapshot->contents().scene().bodies()) {
    const Box local = body.second->bounds;
    box = box.with(frame.to_model(local.min)).with(frame.to_model(local.max));
    if (!body.second->triangles[0].point) triangles += body.second->triangles.size();
  }
  if (box == Box::none()) box = {};
  return {box.min, box.max, triangles, floor_area(*clearances->clearance()) / (frame.scale * frame.scale),
          clearances->storeys()};
}

Surface World::surface(const Agent& agent) const { return surface(agent, 0); }

Surface World::surface(const Agent& agent, double radius) const {
  const Agent wide = {radius, agent.height, agent.step, agent.slope};
  check(agent);
  check(wide);
  const auto snapshot = state_->now();
  const scene::LocalFrame& frame = snapshot->contents().frame();
  Surface surface = surface_of(*snapshot->clearances(frame.to_local(wide))->clearance(), snapshot->contents(),
                               frame.to_local(radius));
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
