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
#include "navmesh/walk.hpp"
#include "route/cost_field.hpp"
#include "route/reach.hpp"
#include "world/checks.hpp"
#include "world/ends.hpp"
#include "world/planner.hpp"
#include "world/results.hpp"
#include "world/surface.hpp"
#include "world/survey.hpp"

namespace voxway {
namespace {

Planner& planner() {
  thread_local Planner kept;
  return kept;
}

Route fly(const Snapshot& snapshot, const LocalEnd& from, std::span<const LocalEnd> goals,
          const RouteOptions& options) {
  std::vector<Point> points;
  for (const LocalEnd& goal : goals) points.push_back(goal.at);
  return snapshot.airspace().fly(
      from.at, points, options, [&](std::uint32_t id) { return name_in_airspace(snapshot.contents(), id); },
      snapshot.contents().prices().areas);
}

/// The disc that fits inside the body goes first. Where it cannot, its reason is the body's.
Route carry(const Snapshot& snapshot, const LocalEnd& from, std::span<const LocalEnd> goals,
            RouteOptions options) {
  options.agent.radius = std::min(options.body->width, options.body->length) / 2;
  options.agent.drop = options.agent.climb = options.agent.jump = 0;
  const auto navigator = snapshot.navigator(options);
  Route disc = planner().route(*navigator, {&from, 1}, goals, options);
  if (disc.points.empty()) return disc;
  const auto floor_at = [&](std::optional<navmesh::Position> position) {
    return position ? navigator->erosion().floor_point(*position) : std::nullopt;
  };
  const auto start = floor_at(navigator->navmesh().locate_near(disc.points.front()));
  if (!start) return {.status = Status::start_blocked};
  std::vector<clearance::FloorPoint> ends;
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; i < goals.size(); ++i) {
    if (i != disc.goal && disc.status != Status::found) continue;
    const auto end = floor_at(i == disc.goal ? navigator->navmesh().locate_near(disc.points.back())
                                             : locate(*navigator, goals[i], options.snap));
    if (!end) continue;
    ends.push_back(*end);
    numbers.push_back(i);
  }
  if (ends.empty()) return {.status = Status::goal_blocked};
  // The body's centre may pass a corner closer than the disc's navmesh allows, so a smaller disc guides it.
  RouteOptions smaller = options;
  smaller.agent.radius = std::max(options.agent.radius - corner_excess, 0.0);
  const auto guide = snapshot.navigator(smaller);
  Route route = body::find_body_route(guide->erosion(), guide->graph(), *start, ends, options);
  route.goal = numbers[route.goal];
  if (route.status == Status::found && disc.status == Status::partial) {
    route.status = Status::partial;
    route.why = disc.why;
  }
  return route;
}

}  // namespace

RouteOptions local_options(const Snapshot& snapshot, const RouteOptions& options) {
  check(options);
  return snapshot.contents().frame().to_local(options);
}

Route local_route(const Snapshot& snapshot, std::span<const LocalEnd> starts, std::span<const LocalEnd> goals,
                  const RouteOptions& options) {
  if (!options.fly && !options.body)
    return planner().route(*snapshot.navigator(options), starts, goals, options);
  Route best;
  for (const LocalEnd& from : starts) {
    Route route = options.fly ? fly(snapshot, from, goals, options) : carry(snapshot, from, goals, options);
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
  thread_local std::vector<LocalEnd> kept;
  std::vector<LocalEnd>& ends = kept;
  ends.clear();
  add_local_ends(snapshot->contents(), {&from, 1}, local, "from", ends);
  const std::size_t starts = ends.size();
  add_local_ends(snapshot->contents(), goals, local, "to", ends);
  Route route = local_route(*snapshot, std::span(ends).first(starts), std::span(ends).subspan(starts), local);
  route.goal = ends[starts + route.goal].number;
  to_model(*snapshot, route, local);
  return route;
}

Field World::field(std::span<const End> goals, double spacing, const RouteOptions& options) const {
  constexpr double most_samples = 50e6;
  constexpr double most_clearance = 2;
  if (options.fly) throw Error("a field is for walking, and cannot be made for flight");
  if (options.body) throw Error("a field is for a disc, and cannot be made for a long body");
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  const scene::LocalFrame& frame = snapshot->contents().frame();
  const auto navigator = snapshot->navigator(local);
  const navmesh::NavMesh& navmesh = navigator->navmesh();
  const double local_spacing = frame.to_local(spacing);
  if (!(spacing > 0 && spacing <= farthest) || lattice_work(navmesh, local_spacing) > most_samples) {
    throw Error(
        "spacing must be a number of metres above 0 that gives at most 50 million samples. Try a larger one");
  }
  const std::vector<navmesh::Position> ends =
      locate(*navigator, local_ends(snapshot->contents(), goals, local, "to"), local.snap);
  const Vec2 origin = {-std::fmod(frame.origin.x, spacing), -std::fmod(frame.origin.z, spacing)};
  const std::vector<navmesh::Position> positions =
      lattice_positions(navmesh, origin * frame.scale, local_spacing);
  const route::CostField costs(navigator->graph(), ends, local.agent.stairs);
  Field field = {spacing, std::vector<Field::Sample>(positions.size())};
  parallel_for_ranges(positions.size(), [&](std::size_t i) {
    thread_local navmesh::WallFinder walls;
    field.samples[i] = {
        frame.to_model(positions[i].point()), frame.to_model(costs.cost_from(positions[i])),
        frame.to_model(walls.clearance(navmesh, positions[i], frame.to_local(most_clearance)))};
  });
  return field;
}

std::optional<Point> World::snap(const End& near, const RouteOptions& options) const {
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  const LocalEnd end = local_end(snapshot->contents(), near, local, "the point to snap");
  const scene::LocalFrame& frame = snapshot->contents().frame();
  if (local.fly) {
    const auto point = snapshot->airspace().snap(end.at, local);
    return point ? std::optional(frame.to_model(*point)) : std::nullopt;
  }
  const auto navigator = snapshot->navigator(local);
  const auto location = locate(*navigator, end, local.snap);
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
  const LocalEnd start = local_end(snapshot->contents(), from, local, "from");
  const scene::LocalFrame& frame = snapshot->contents().frame();
  if (local.fly) {
    const auto point = snapshot->airspace().random_point(start.at, seed, local, frame.to_local(within));
    return point ? std::optional(frame.to_model(*point)) : std::nullopt;
  }
  const auto navigator = snapshot->navigator(local);
  const auto location = locate(*navigator, start, local.snap);
  if (!location) return {};
  return frame.to_model(route::Reach(navigator->graph(), {&*location, 1}, {local.agent.stairs})
                            .random_position(seed, frame.to_local(within))
                            .point());
}

std::vector<Place> World::places(std::string_view name) const {
  return places_named(state_->now()->contents(), std::string(name));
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
  const Agent local = frame.to_local(wide);
  Surface surface = radius > 0
                        ? surface_of(snapshot->navigator({.agent = local})->erosion(), snapshot->contents())
                        : surface_of(*snapshot->clearances(local)->clearance(), snapshot->contents());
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
