// The steps of a route: snap the ends (snap.hpp), search for a corridor (corridor.hpp), run the funnel
// through it (funnel.hpp), and project the result onto the surface (measure.hpp).
#include "path/find_route.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include "navmesh/surface_walk.hpp"
#include "path/funnel.hpp"
#include "path/measure.hpp"
#include "path/reach.hpp"
#include "path/rooms.hpp"
#include "path/snap.hpp"
#include "path/steiner_graph.hpp"

namespace voxway {
namespace {

/// Even a body with no width takes a smooth corner this wide, where there is room.
constexpr double least_smooth_radius = 0.05;

std::optional<double> if_finite(double value) {
  return value < infinity ? std::optional(value) : std::nullopt;
}

bool climbs(const Route& route) {
  const auto level = [&](Point point) { return std::abs(point.y - route.points[0].y) < 0.1; };
  return !std::all_of(route.points.begin(), route.points.end(), level);
}

/// The standing place that is tried first for an end: for a room, its centre.
std::optional<Location> first_choice(const PathQuery& query, const Place& end, double reach) {
  if (end.room.empty()) return snap(query.navmesh(), query.scene(), end.at, query.radius(), reach);
  if (const auto centre = room_centre(query, end)) return centre;
  const auto parts = room_parts(query, end);
  return parts.empty() ? std::nullopt : std::optional(parts[0].location);
}

/// A standing place in each part of a room, or the one for a point.
std::vector<Location> all_choices(const PathQuery& query, const Place& end, double reach) {
  std::vector<Location> locations;
  if (!end.room.empty()) {
    for (const RoomPart& part : room_parts(query, end)) locations.push_back(part.location);
  } else if (const auto location = first_choice(query, end, reach)) {
    locations.push_back(*location);
  }
  return locations;
}

/// The arguments of one call, and the steps that share them.
class RouteRequest {
 public:
  RouteRequest(const PathQuery& query, const RouteOptions& options)
      : query_(query), navmesh_(query.navmesh()), options_(options), rides_{options.agent.stairs} {}

  [[nodiscard]] Route route(const Place& from, std::span<const Place> goals) const;

 private:
  [[nodiscard]] Route route_between_parts(const Place& from, std::span<const Place> goals) const;
  [[nodiscard]] Route out_of_reach(const Place& from, std::span<const Place> goals) const;
  [[nodiscard]] Route connect(const Location& from, std::span<const Location> goals) const;
  [[nodiscard]] Route shortest(const Location& from, std::span<const Location> goals, double limit) const;
  [[nodiscard]] Location step_out(const Location& end) const;
  [[nodiscard]] Route lay(const Location& from, const Journey& journey, const Location& to) const;

  const PathQuery& query_;
  const NavMesh& navmesh_;
  const RouteOptions& options_;
  PathQuery::Rides rides_;
};

Route RouteRequest::route(const Place& from, std::span<const Place> goals) const {
  const auto start = first_choice(query_, from, options_.snap);
  if (!start) return {.status = Status::start_blocked};
  thread_local std::vector<Location> locations;
  thread_local std::vector<std::size_t> ends;
  locations.clear();
  ends.clear();
  bool rooms = !from.room.empty();
  for (std::size_t i = 0; i < goals.size(); ++i) {
    rooms = rooms || !goals[i].room.empty();
    if (const auto location = first_choice(query_, goals[i], options_.snap)) {
      locations.push_back(*location);
      ends.push_back(i);
    }
  }
  // The part of a room that is reached matters to which of several goals is nearest.
  if (!locations.empty() && !(rooms && goals.size() > 1)) {
    if (Route route = connect(*start, locations); route.status == Status::found) {
      route.goal = ends[route.goal];
      return route;
    }
  }
  if (rooms) {
    if (Route route = route_between_parts(from, goals); route.status == Status::found) return route;
  }
  return out_of_reach(from, goals);
}

Route RouteRequest::route_between_parts(const Place& from, std::span<const Place> goals) const {
  std::vector<std::vector<Location>> choices;
  for (const Place& goal : goals) choices.push_back(all_choices(query_, goal, options_.snap));
  for (const Location& start : all_choices(query_, from, options_.snap)) {
    const Reach reach(query_, start, rides_);
    std::vector<Location> locations;
    std::vector<std::size_t> ends;
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const auto joined = std::find_if(choices[i].begin(), choices[i].end(),
                                       [&](const Location& location) { return reach.has(location); });
      if (joined == choices[i].end()) continue;
      locations.push_back(*joined);
      ends.push_back(i);
    }
    if (locations.empty()) continue;
    Route route = connect(start, locations);
    route.goal = ends[route.goal];
    return route;
  }
  return {};
}

Route RouteRequest::out_of_reach(const Place& from, std::span<const Place> goals) const {
  const Location start = *locate(query_, from, options_.snap);
  Route route = {.status = locate(query_, goals, options_.snap).empty() ? Status::goal_blocked
                                                                        : Status::unreachable};
  if (options_.closest) {
    const Reach reach(query_, start, rides_);
    Location closest = start;
    std::size_t chosen = 0;
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const Location location = reach.closest_to(goals[i].at);
      if (i == 0 || storey_distance(location.point(), goals[i].at) <
                        storey_distance(closest.point(), goals[chosen].at)) {
        closest = location;
        chosen = i;
      }
    }
    if (Route partial = connect(start, {&closest, 1}); partial.status == Status::found) {
      route = std::move(partial);
      route.status = Status::partial;
      route.goal = chosen;
    }
  }
  return route;
}

/// The nearest place that has the margin too, if the agent can go straight there.
Location RouteRequest::step_out(const Location& end) const {
  const auto location =
      nearest_standing(navmesh_, end, end.at, query_.radius() + options_.margin, 1.5 * options_.margin);
  return location && can_follow(navmesh_, end, {&location->at, 1}, query_.radius()) ? *location : end;
}

Route RouteRequest::shortest(const Location& from, std::span<const Location> goals, double limit) const {
  thread_local Journey journey;
  if (!find_journey(query_, from, goals, rides_, journey, limit)) return {};
  const std::size_t goal = journey.goal;
  if (options_.margin > 0 &&
      (journey.count > 1 || distance(from.point(), goals[goal].point()) > 6 * options_.margin)) {
    const Location last = step_out(goals[goal]);
    if (!find_journey(query_, step_out(from), {&last, 1}, rides_, journey))
      find_journey(query_, from, goals, rides_, journey);
    journey.goal = goal;
  }
  return lay(from, journey, goals[goal]);
}

Route RouteRequest::connect(const Location& from, std::span<const Location> goals) const {
  Route best = shortest(from, goals, infinity);
  if (best.status != Status::found) return best;

  const auto zones = query_.zones();
  const auto matters = [&](const CostZone& zone) {
    return zone.cost < 1 || weighted_length({&zone, 1}, best.points) != weighted_length({}, best.points);
  };
  if (std::any_of(zones.begin(), zones.end(), matters)) {
    Journey journey;
    if (!query_.steiner_graph().find_journey(from, goals, rides_, journey)) return best;
    Route weighted = lay(from, journey, goals[journey.goal]);
    return weighted.status == Status::found && weighted.cost < best.cost ? weighted : best;
  }

  if (goals.size() == 1) return best;
  // The search measures in plan. If the route climbs, a goal that is a little further in plan may be nearer.
  std::vector<Location> others(goals.begin(), goals.end());
  std::vector<std::size_t> numbers(goals.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  for (Route last = best; climbs(last) && others.size() > 1;) {
    others.erase(others.begin() + std::ptrdiff_t(last.goal));
    numbers.erase(numbers.begin() + std::ptrdiff_t(last.goal));
    last = shortest(from, others, best.cost);
    if (last.status == Status::found && last.cost < best.cost) {
      best = last;
      best.goal = numbers[last.goal];
    }
  }
  return best;
}

/// Legs that meet without a ride become one line. So do the steps from `from` to the first, and from the last
/// to `to`.
Route RouteRequest::lay(const Location& from, const Journey& journey, const Location& to) const {
  assert(journey.count > 0);
  const double radius = query_.radius();
  const FunnelOptions pull = {
      radius, std::max(options_.margin, options_.smooth ? least_smooth_radius - radius : 0), options_.smooth};
  thread_local std::vector<Vec2> line;
  thread_local std::vector<Point> points;
  points.clear();
  Route route = {.status = Status::found, .goal = journey.goal};
  double narrowest = infinity;
  double headroom = infinity;
  const Location* start = &from;
  line = {from.at};
  if (from.at != journey.legs[0].from.at) line.push_back(journey.legs[0].from.at);
  for (std::size_t i = 0; i < journey.count; ++i) {
    const Corridor& leg = journey.legs[i];
    if (!funnel_path(navmesh_, leg, pull, line))
      refuse_unconfirmed("no line through its corridor keeps the radius");
    narrowest = std::min(narrowest, narrowest_width(navmesh_, leg));
    const bool last = i + 1 == journey.count;
    if (!last && leg.boards < 0) continue;
    if (last && to.at != leg.to.at) line.push_back(to.at);
    if (options_.smooth) round_corners(navmesh_, *start, radius, line);
    const std::size_t first = points.size();
    headroom = std::min(headroom, project_onto_surface(navmesh_, *start, line, points));
    if (std::abs(points.back().y - (last ? to : leg.to).height()) >
        navmesh_.profile().step + 2 * surface_tolerance)
      refuse_unconfirmed("it ends on another storey");
    const double length = weighted_length({}, std::span(points).subspan(first));
    route.length += length;
    route.cost +=
        query_.zones().empty() ? length : weighted_length(query_.zones(), std::span(points).subspan(first));
    if (last) break;
    const Link& link = query_.link_of(leg.boards);
    route.links.push_back({link.name, link.kind, points.size() - 1});
    route.cost += query_.ride_cost(leg.boards, leg.alights);
    start = &journey.legs[i + 1].from;
    line = {start->at};
  }
  route.points = points;
  route.narrowest = if_finite(std::max(narrowest, 2 * radius));
  route.headroom = if_finite(headroom);
  return route;
}

}  // namespace

Route find_route(const PathQuery& query, const Place& from, std::span<const Place> goals,
                 const RouteOptions& options) {
  return RouteRequest(query, options).route(from, goals);
}

std::optional<Location> locate(const PathQuery& query, const Place& end, double snap) {
  if (end.room.empty()) return first_choice(query, end, snap);
  const auto parts = room_parts(query, end);
  if (parts.empty()) return room_centre(query, end);
  return std::max_element(parts.begin(), parts.end(),
                          [](const RoomPart& a, const RoomPart& b) { return a.size < b.size; })
      ->location;
}

std::vector<Location> locate(const PathQuery& query, std::span<const Place> ends, double snap) {
  std::vector<Location> locations;
  for (const Place& end : ends) {
    if (const auto location = locate(query, end, snap)) locations.push_back(*location);
  }
  return locations;
}

bool can_walk(const PathQuery& query, std::span<const Point> points, double off_floor, double tolerance) {
  auto location = find_location(query.navmesh(), points[0], off_floor);
  for (const Point point : points) {
    if (location)
      location =
          move_straight(query.navmesh(), *location, plan(point), std::max(query.radius() - tolerance, 0.0));
    if (!location || std::abs(location->height() - point.y) > off_floor) return false;
  }
  return true;
}

}  // namespace voxway
