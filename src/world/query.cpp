// The calls of a frame. A Query keeps its navigator until the world changes, and World finds it for each
// call.
#include <memory>
#include <utility>

#include "base/compiler.hpp"
#include "navigator/checks.hpp"
#include "navigator/planner.hpp"
#include "navmesh/walk.hpp"
#include "world/view.hpp"

namespace voxway {
namespace {

void require_disc(const RouteOptions& options) {
  if (options.fly || options.body)
    throw Error("fly and body are not for a slide, a ray or a query, which take a walking disc");
}

Vec2 local_goal(const Navigator& navigator, const Point& to) {
  check(to, "to");
  return plan(navigator.contents().frame().to_local(to));
}

std::optional<RayHit> cast_ray(const Navigator& navigator, const navmesh::Position& from, const Point& to,
                               bool is_named) {
  const navmesh::NavMesh& navmesh = navigator.navmesh();
  const navmesh::RayEnd end = raycast(navmesh, from, local_goal(navigator, to));
  if (end.wall < 0) return {};
  // Made in place, since to move its name would add about 4% to a ray's time.
  struct Hit {
    const Navigator& navigator;
    const navmesh::Position& from;
    const navmesh::RayEnd& end;
    bool is_named;

    explicit operator RayHit() const {
      const navmesh::NavMesh& navmesh = navigator.navmesh();
      const navmesh::Position position = navmesh.position(end.polygon, end.at);
      const auto [a, b] = navmesh.ends_of(end.polygon, end.wall);
      const Vec2 normal = left_of(b - a) * navmesh.sides()[end.wall].inverse_length;
      const scene::LocalFrame& frame = navigator.contents().frame();
      return {frame.to_model(position.point()), frame.direction_to_model({normal.x, 0, normal.z}),
              frame.to_model(distance(from.point(), position.point())),
              is_named ? navigator.name_of_wall(position, end.wall) : std::string()};
    }
  };
  return std::optional<RayHit>(std::in_place, Hit{navigator, from, end, is_named});
}

/// Where a character stands.
navmesh::Position standing(View& view, Point from) {
  const Point local = view.take_in(from, "from");
  const auto position = view.navigator().snap(local, view.options().snap);
  if (!position) throw Error("from: there is no room for the agent near this point. Try a larger snap");
  return *position;
}

}  // namespace

Point World::slide(Point from, Point to, const RouteOptions& options) const {
  require_disc(options);
  View view(*state_, options);
  const navmesh::Position start = standing(view, from);
  return view.frame().to_model(
      navmesh::slide(view.navigator().navmesh(), start, local_goal(view.navigator(), to)).point());
}

std::optional<RayHit> World::raycast(Point from, Point to, const RouteOptions& options) const {
  require_disc(options);
  View view(*state_, options);
  const navmesh::Position start = standing(view, from);
  return cast_ray(view.navigator(), start, to, true);
}

struct Query::State {
  std::shared_ptr<WorldState> world;
  View view;
  Planner planner = {};
  navmesh::WallFinder walls = {};
  std::vector<LocalEnd> ends = {};

  /// Empty only if the agent can stand nowhere at all.
  std::optional<navmesh::Position> position_of(const Location& location) {
    view.catch_up();
    return LocationAccess::is_on(view.navigator(), location) ? LocationAccess::known(location)
                                                             : find(location);
  }

  VOXWAY_NOINLINE std::optional<navmesh::Position> find(const Location& location) {
    view.take_in(location.at, "the location");
    return LocationAccess::position(view.navigator(), location);
  }

  std::optional<RayHit> raycast(const Location& from, const Point& to, bool is_named) {
    const auto start = position_of(from);
    return start ? cast_ray(view.navigator(), *start, to, is_named) : RayHit{from.at, {}, 0, {}};
  }
};

Query World::query(const RouteOptions& options) const {
  require_disc(options);
  auto state = std::make_unique<Query::State>(Query::State{state_, {*state_, options}});
  View& view = state->view;
  view.options().why = false;
  view.navigator().prepare();
  view.baker().prepare(view);
  return Query(std::move(state));
}

Query::Query(std::unique_ptr<State> state) : state_(std::move(state)) {}
Query::Query(Query&& other) noexcept = default;
Query& Query::operator=(Query&& other) noexcept = default;
Query::~Query() = default;

std::optional<Location> Query::locate(const End& near) {
  View& view = state_->view;
  view.catch_up();
  const LocalEnd& end = view.end(near, "the point to locate", state_->ends);
  const auto position = voxway::locate(view.navigator(), end, view.options().snap);
  return position ? std::optional(LocationAccess::of(view.navigator(), *position)) : std::nullopt;
}

VOXWAY_FLATTEN Location Query::slide(const Location& from, Point to) {
  const auto start = state_->position_of(from);
  const Navigator& navigator = state_->view.navigator();
  const Vec2 goal = local_goal(navigator, to);
  return start ? LocationAccess::of(navigator, navmesh::slide(navigator.navmesh(), *start, goal)) : from;
}

VOXWAY_FLATTEN bool Query::raycast(const Location& from, Point to, RayHit& hit) {
  auto found = state_->raycast(from, to, false);
  if (found) hit = std::move(*found);
  return found.has_value();
}

VOXWAY_FLATTEN std::optional<RayHit> Query::raycast(const Location& from, Point to) {
  return state_->raycast(from, to, true);
}

void Query::route(const End& from, const End& to, Route& route) {
  state_->planner.recycle(route);
  route = this->route(from, to);
}

Route Query::route(const End& from, const End& to) {
  auto& [world, view, planner, walls, ends] = *state_;
  view.catch_up();
  ends.clear();
  view.take_in({&from, 1}, "from", ends);
  const std::size_t starts = ends.size();
  view.take_in({&to, 1}, "to", ends);
  Route route = planner.route(view.navigator(), std::span(ends).first(starts),
                              std::span(ends).subspan(starts), view.options());
  route.goal = 0;
  view.finish(route, to);
  return route;
}

double Query::distance_to_wall(const Location& from, double most) {
  if (!(most >= 0)) throw Error("the most for a distance to a wall must be a number of metres, at least 0");
  const auto position = state_->position_of(from);
  View& view = state_->view;
  return position ? view.frame().to_model(state_->walls.clearance(view.navigator().navmesh(), *position,
                                                                  view.frame().to_local(most)))
                  : 0;
}

}  // namespace voxway
