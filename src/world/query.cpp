// The calls of a frame. A Query keeps its navigator until the world changes, and World finds it for each
// call.
#include <memory>
#include <utility>

#include "base/flatten.hpp"
#include "navmesh/walk.hpp"
#include "world/checks.hpp"
#include "world/planner.hpp"
#include "world/queries.hpp"
#include "world/results.hpp"

namespace voxway {
namespace {

void require_disc(const RouteOptions& options) {
  if (options.fly || options.body)
    throw Error("fly and body are not for a slide, a ray or a query, which take a walking disc");
}

Vec2 local_goal(const Navigator& navigator, Point to) {
  check(to, "to");
  return plan(navigator.contents().frame().to_local(to));
}

std::optional<RayHit> cast_ray(const Navigator& navigator, const navmesh::Position& from, Point to) {
  const navmesh::NavMesh& navmesh = navigator.navmesh();
  const navmesh::RayEnd end = raycast(navmesh, from, local_goal(navigator, to));
  if (end.wall < 0) return {};
  const navmesh::Position position = navmesh.position(end.polygon, end.at);
  const auto [a, b] = navmesh.ends_of(end.polygon, end.wall);
  const Vec2 normal = left_of(b - a) * navmesh.sides()[end.wall].inverse_length;
  const scene::LocalFrame& frame = navigator.contents().frame();
  return RayHit{frame.to_model(position.point()), frame.direction_to_model({normal.x, 0, normal.z}),
                frame.to_model(distance(from.point(), position.point())),
                navigator.name_of_wall(position, end.wall)};
}

/// Where a character stands, and the navigator that holds there.
std::pair<std::shared_ptr<const Navigator>, navmesh::Position> standing(const Snapshot& snapshot, Point from,
                                                                        const RouteOptions& options) {
  require_disc(options);
  check(from, "from");
  RouteOptions local = local_options(snapshot, options);
  local.agent.drop = local.agent.climb = local.agent.jump = 0;
  auto navigator = snapshot.navigator(local);
  const auto position = navigator->snap(snapshot.contents().frame().to_local(from), local.snap);
  if (!position) throw Error("from: there is no room for the agent near this point. Try a larger snap");
  return {std::move(navigator), *position};
}

}  // namespace

Point World::slide(Point from, Point to, const RouteOptions& options) const {
  const auto [navigator, start] = standing(*state_->now(options), from, options);
  const navmesh::Position end = navmesh::slide(navigator->navmesh(), start, local_goal(*navigator, to));
  return navigator->contents().frame().to_model(end.point());
}

std::optional<RayHit> World::raycast(Point from, Point to, const RouteOptions& options) const {
  const auto [navigator, start] = standing(*state_->now(options), from, options);
  return cast_ray(*navigator, start, to);
}

struct Query::State {
  std::shared_ptr<const World::State> world;
  RouteOptions options;
  RouteOptions local = {};
  std::uint64_t version = 0;
  std::shared_ptr<const Snapshot> snapshot = {};
  std::shared_ptr<const Navigator> navigator = {};
  Planner planner = {};
  navmesh::WallFinder walls = {};
  std::vector<LocalEnd> starts = {};
  std::vector<LocalEnd> goals = {};

  [[gnu::noinline]] void catch_up() {
    const std::uint64_t seen = world->version.load(std::memory_order_acquire);
    auto now = world->now(options);
    local = local_options(*now, options);
    navigator = now->navigator(local);
    snapshot = std::move(now);
    version = seen;
  }
  const Navigator& now() {
    if (world->version.load(std::memory_order_relaxed) != version) catch_up();
    return *navigator;
  }
};

Query World::query(const RouteOptions& options) const {
  require_disc(options);
  auto state = std::make_unique<Query::State>(Query::State{state_, options});
  state->options.why = false;
  state->catch_up();
  if (options.directions) (void)state->navigator->clearances().storeys();
  return Query(std::move(state));
}

Query::Query(std::unique_ptr<State> state) : state_(std::move(state)) {}
Query::Query(Query&& other) noexcept = default;
Query& Query::operator=(Query&& other) noexcept = default;
Query::~Query() = default;

std::optional<Location> Query::locate(const End& near) {
  const Navigator& navigator = state_->now();
  const LocalEnd end = local_end(navigator.contents(), near, state_->local, "the point to locate");
  const auto position = voxway::locate(navigator, end, state_->local.snap);
  return position ? std::optional(LocationAccess::of(navigator, *position)) : std::nullopt;
}

Location Query::slide(const Location& from, Point to) {
  const Navigator& navigator = state_->now();
  const Vec2 goal = local_goal(navigator, to);
  const auto start = LocationAccess::position(navigator, from);
  return start ? LocationAccess::of(navigator, navmesh::slide(navigator.navmesh(), *start, goal)) : from;
}

VOXWAY_FLATTEN std::optional<RayHit> Query::raycast(const Location& from, Point to) {
  const Navigator& navigator = state_->now();
  const auto start = LocationAccess::position(navigator, from);
  return start ? cast_ray(navigator, *start, to) : RayHit{from.at, {}, 0, {}};
}

Route Query::route(const End& from, const End& to) {
  State& state = *state_;
  const Navigator& navigator = state.now();
  state.starts.clear();
  state.goals.clear();
  add_local_ends(navigator.contents(), {&from, 1}, state.local, "from", state.starts);
  add_local_ends(navigator.contents(), {&to, 1}, state.local, "to", state.goals);
  Route route = state.planner.route(navigator, state.starts, state.goals, state.local);
  route.goal = 0;
  to_model(*state.snapshot, route, state.local);
  return route;
}

double Query::distance_to_wall(const Location& from, double most) {
  if (!(most >= 0)) throw Error("the most for a distance to a wall must be a number of metres, at least 0");
  const Navigator& navigator = state_->now();
  const scene::LocalFrame& frame = navigator.contents().frame();
  const auto position = LocationAccess::position(navigator, from);
  return position
             ? frame.to_model(state_->walls.clearance(navigator.navmesh(), *position, frame.to_local(most)))
             : 0;
}

}  // namespace voxway
