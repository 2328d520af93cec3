// The questions that a World answers: into local coordinates, and back.
#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/per_thread.hpp"
#include "navigator/checks.hpp"
#include "route/cost_field.hpp"
#include "route/reach.hpp"
#include "world/view.hpp"

namespace voxway {
namespace {

std::optional<Point> in_model(const View& view, std::optional<Point> local) {
  return local ? std::optional(view.frame().to_model(*local)) : std::nullopt;
}

}  // namespace

Route World::route(const End& from, const End& to, const RouteOptions& options) const {
  return route_to_nearest(from, {&to, 1}, options);
}

std::vector<Route> World::routes(std::span<const End> from, std::span<const End> to,
                                 const RouteOptions& options) const {
  if (from.size() != to.size())
    throw Error("there are " + std::to_string(from.size()) + " starts, but " + std::to_string(to.size()) +
                " goals");
  std::vector<Route> found(from.size());
  parallel_for(found.size(), [&](std::size_t i) { found[i] = route(from[i], to[i], options); });
  return found;
}

Route World::route_to_nearest(const End& from, std::span<const End> goals,
                              const RouteOptions& options) const {
  if (goals.empty()) throw Error("a route needs at least one goal");
  View view(*state_, options);
  VOXWAY_PER_THREAD(ends, std::vector<LocalEnd>);
  ends.clear();
  view.take_in({&from, 1}, "from", ends);
  const std::size_t starts = ends.size();
  view.take_in(goals, "to", ends);
  Route route = view.route(std::span(ends).first(starts), std::span(ends).subspan(starts));
  route.goal = ends[starts + route.goal].number;
  view.finish(route, goals[route.goal]);
  return route;
}

std::optional<Point> World::snap(const End& near, const RouteOptions& options) const {
  View view(*state_, options);
  const LocalEnd end = view.end(near, "the point to snap");
  if (options.fly) return in_model(view, view.baker().snap_in_air(view, end.at));
  const auto position = locate(view.navigator(), end, view.options().snap);
  return position ? in_model(view, position->point()) : std::nullopt;
}

std::optional<Point> World::random_point(const End& from, std::uint64_t seed,
                                         const RouteOptions& options) const {
  return random_point(from, seed, options, infinity);
}

std::optional<Point> World::random_point(const End& from, std::uint64_t seed, const RouteOptions& options,
                                         double within) const {
  if (!(within >= 0)) throw Error("within must be a number of metres, at least 0");
  View view(*state_, options);
  const LocalEnd start = view.end(from, "from");
  within = view.frame().to_local(within);
  if (options.fly) return in_model(view, view.baker().random_in_air(view, start.at, seed, within));
  const auto position = locate(view.navigator(), start, view.options().snap);
  if (!position) return {};
  const route::Reach reach(view.navigator().graph(), {&*position, 1}, {view.options().agent.stairs});
  return in_model(view, reach.random_position(seed, within).point());
}

std::vector<Place> World::places(std::string_view name) const {
  return places_named(state_->now()->contents(), std::string(name));
}

WorldInfo World::info(const Agent& agent) const {
  View view(*state_, {.agent = agent});
  return view.baker().info(view);
}

Surface World::surface(const Agent& agent) const { return surface(agent, 0); }

Surface World::surface(const Agent& agent, double radius) const {
  check(agent);
  View view(*state_, {.agent = {radius == 0 && is_runtime() ? agent.radius : radius, agent.height, agent.step,
                                agent.slope}});
  const scene::LocalFrame& frame = view.frame();
  Surface surface = view.baker().surface(view, radius);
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
