#include "navigator/planner.hpp"

#include <algorithm>
#include <utility>

#include "base/compiler.hpp"
#include "geometry/leap_arc.hpp"
#include "route/reach.hpp"

namespace voxway {
namespace {

/// Whether one of them is a room in several parts.
bool has_parts(const Choices& choices) {
  for (std::size_t i = 1; i < choices.owners.size(); ++i) {
    if (choices.owners[i] == choices.owners[i - 1] && choices.ends[choices.owners[i]].room) return true;
  }
  return false;
}

/// The share of a ride at which it passes a point, if it does.
std::optional<double> share_of_ride(LinkKind kind, Point from, Point to, Point point, double reach) {
  if (squared_distance(plan(point), plan(from), plan(to)) > reach * reach) return {};
  const int pieces = site::is_leap(kind) ? leap_pieces : 1;
  const auto at = [&](int i) {
    return site::is_leap(kind) ? leap_at(from, to, double(i) / pieces) : i == 0 ? from : to;
  };
  std::optional<double> share;
  for (int i = 0; i < pieces; ++i) {
    const Point nearest = nearest_on_segment(point, at(i), at(i + 1));
    if (distance(point, nearest) > reach) continue;
    reach = distance(point, nearest);
    share = (i + distance(at(i), nearest) / std::max(distance(at(i), at(i + 1)), on_cut)) / pieces;
  }
  return share;
}

}  // namespace

VOXWAY_FLATTEN void Choices::find(const Navigator& navigator, std::span<const LocalEnd> of, double snap) {
  ends = of;
  positions.clear();
  owners.clear();
  for (std::uint32_t i = 0; i < ends.size(); ++i) {
    add_choices(navigator, ends[i], snap, positions);
    while (owners.size() < positions.size()) owners.push_back(i);
  }
}

Route Planner::walk(const Navigator& navigator, std::span<const navmesh::Position> from,
                    std::span<const navmesh::Position> goals, const RouteOptions& options) {
  Route route = router_.route(navigator.trip(from, goals, options.agent.stairs), options);
  if (route.status != Status::found) return route;
  double narrowest = route.narrowest.value_or(infinity);
  double headroom = route.headroom.value_or(infinity);
  for (const route::Leg& leg : router_.journey().legs()) navigator.measure(leg, narrowest, headroom, walls_);
  if (headroom < infinity) route.headroom = headroom;
  if (narrowest < infinity) route.narrowest = std::max(narrowest, 2 * navigator.gait().radius);
  return route;
}

/// To each room's part that is nearest to its centre, among those that can be reached.
Route Planner::connect_parts(const Navigator& navigator, std::span<const navmesh::Position> from,
                             const Choices& goals, const RouteOptions& options) {
  const route::Reach reach(navigator.graph(), from, {options.agent.stairs});
  Choices joined;
  for (std::size_t i = 0; i < goals.positions.size(); ++i) {
    const bool served = !joined.owners.empty() && joined.owners.back() == goals.owners[i];
    if (!reach.has(goals.positions[i].polygon) || (served && goals.ends[goals.owners[i]].room)) continue;
    joined.positions.push_back(goals.positions[i]);
    joined.owners.push_back(goals.owners[i]);
  }
  return connect_points(navigator, from, joined, options);
}

Route Planner::connect_points(const Navigator& navigator, std::span<const navmesh::Position> from,
                              const Choices& goals, const RouteOptions& options) {
  Route route = walk(navigator, from, goals.positions, options);
  if (route.status == Status::found) route.goal = goals.owners[route.goal];
  return route;
}

Route Planner::connect(const Navigator& navigator, const Choices& starts, const Choices& goals,
                       const RouteOptions& options) {
  if (!has_parts(starts) && !has_parts(goals))
    return connect_points(navigator, starts.positions, goals, options);
  // A room is left from its first part that leads anywhere.
  Route best;
  std::optional<std::uint32_t> left;
  for (std::size_t i = 0; i < starts.positions.size(); ++i) {
    if (left == starts.owners[i]) continue;
    Route route = connect_parts(navigator, {&starts.positions[i], 1}, goals, options);
    if (route.status != Status::found) continue;
    if (starts.ends[starts.owners[i]].room) left = starts.owners[i];
    if (best.status != Status::found || route.cost < best.cost) best = std::move(route);
  }
  return best;
}

/// For a start in the air: the rest of a ride that it is on, and the way on from there.
std::optional<Route> Planner::finish_ride(const Navigator& navigator, Point from,
                                          const RouteOptions& options) {
  constexpr double on_ride = 0.1;
  const navmesh::Links& links = navigator.graph().links();
  // There is floor up to a radius beyond the navmesh.
  const navmesh::Gait& gait = navigator.gait();
  const auto is_under = [&](const navmesh::Position& floor) {
    return distance(floor.at, plan(from)) < gait.radius &&
           from.y - floor.height <= gait.step + 2 * surface_tolerance &&
           floor.height - from.y <= 2 * surface_tolerance;
  };
  if (nearest_standing(navigator.navmesh(), from, gait.radius + gait.step, is_under)) return {};
  std::optional<Route> best;
  const auto offer = [&](const Link& link, std::uint32_t alights, double cost, std::optional<Point> over) {
    const LocalEnd landing = {links.stops()[alights].position.point()};
    Route route =
        connect(navigator, {{&landing, 1}, {links.stops()[alights].position}, {0}}, goals_, options);
    route.cost += cost;
    if (route.status != Status::found || (best && best->cost <= route.cost)) return;
    const auto begin_at = [&](Point point, LinkKind kind) {
      route.points.insert(route.points.begin(), point);
      for (Ride& ride : route.links) ++ride.index;
      route.links.insert(route.links.begin(), {link.name, kind, 0});
    };
    if (over) begin_at(*over, LinkKind::jump);
    begin_at(from, over || !links.over(alights) ? link.kind : LinkKind::jump);
    best = std::move(route);
  };
  for (std::uint32_t boards = 0; boards < links.stops().size(); ++boards) {
    links.for_each_ride(boards, {options.agent.stairs}, [&](std::uint32_t alights) {
      const Link& link = links.link_of(boards);
      const navmesh::Stop& first = links.stops()[boards];
      const navmesh::Stop& last = links.stops()[alights];
      const double cost = links.ride_cost(boards, alights);
      const auto share_of = [&](Point a, Point b) { return share_of_ride(link.kind, a, b, from, on_ride); };
      if (const auto over = links.over(boards)) {
        if (const auto share = share_of(first.position.point(), *over))
          offer(link, alights, cost * (1 - *share / 2), over);
        if (const auto share = share_of(*over, last.position.point()))
          offer(link, alights, cost * (1 - *share) / 2, {});
        return;
      }
      auto share = share_of(first.position.point(), last.position.point());
      if (!share && !links.entries()[first.link].leap)
        share = share_of(link.stops[first.order], link.stops[last.order]);
      if (share) offer(link, alights, cost * (1 - *share), {});
    });
  }
  return best;
}

Route Planner::out_of_reach(const Navigator& navigator, const RouteOptions& options) {
  if (starts_.positions.empty()) return {.status = Status::start_blocked};
  Route route = {.status = goals_.positions.empty() ? Status::goal_blocked : Status::unreachable};
  if (!options.closest && !options.why) return route;
  const navmesh::Position start = *locate(navigator, starts_.ends[starts_.owners[0]], options.snap);
  if (options.closest) {
    const route::Reach reach(navigator.graph(), {&start, 1}, {options.agent.stairs});
    const auto [closest, chosen] = closest_to(reach, goals_.ends);
    if (Route partial = walk(navigator, {&start, 1}, {&closest, 1}, options);
        partial.status == Status::found) {
      route = std::move(partial);
      route.status = Status::partial;
      route.goal = chosen;
    }
  }
  if (!options.why || goals_.positions.empty()) return route;
  route.why = navigator.explain(start, locate(navigator, goals_.ends, options.snap), options.agent);
  return route;
}

Route Planner::route(const Navigator& navigator, std::span<const LocalEnd> starts,
                     std::span<const LocalEnd> goals, const RouteOptions& options) {
  starts_.find(navigator, starts, options.snap);
  goals_.find(navigator, goals, options.snap);
  const LocalEnd& start = starts[0];
  const bool stands = !starts_.positions.empty() && starts_.positions[0].at == plan(start.at) &&
                      start.at.y - starts_.positions[0].height <= navigator.navmesh().gait().step;
  const bool may_ride = !stands && !navigator.graph().links().stops().empty() && starts.size() == 1 &&
                        !start.room && start.rim.empty() && start.location == nullptr;
  auto ride = may_ride ? finish_ride(navigator, start.at, options) : std::nullopt;
  Route route = ride ? std::move(*ride) : connect(navigator, starts_, goals_, options);
  if (route.status != Status::found) route = out_of_reach(navigator, options);
  return route;
}

}  // namespace voxway
