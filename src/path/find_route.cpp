// The steps of a route: snap the ends (snap.hpp), search for a corridor (corridor.hpp), run the funnel
// through it (funnel.hpp), and project the result onto the surface (measure.hpp).
//
// The search measures in plan, which gives a lower bound. Where the route is too far above that, its climbs
// become tolls (climb.hpp) and the search is repeated, as in LazySP (Dellin and Srinivasa, "A Unifying
// Formalism for Shortest Path Problems with Expensive Edge Evaluations", 2016). Relief that the tolls do not
// account for lies inside the triangles, and is skirted within the corridor (cross_sections.hpp). Where that
// settles nothing, a weighted search with a lattice does (lattice.hpp), in ten times as long.
#include "path/find_route.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "clearance/surface_walk.hpp"
#include "geometry/leap_arc.hpp"
#include "path/climb.hpp"
#include "path/cross_sections.hpp"
#include "path/funnel.hpp"
#include "path/lattice.hpp"
#include "path/measure.hpp"
#include "path/narrowest.hpp"
#include "path/reach.hpp"
#include "path/rooms.hpp"
#include "path/snap.hpp"
#include "path/standing.hpp"
#include "path/straighten.hpp"

namespace voxway {
namespace {

/// Even a body with no width takes a smooth corner this wide, where there is room.
constexpr double least_smooth_radius = 0.05;
/// A route that costs no more than this times a lower bound is short enough.
constexpr double near_enough = 1.02;

std::optional<double> if_finite(double value) {
  return value < infinity ? std::optional(value) : std::nullopt;
}

/// What a route would cost on flat ground with no zones.
double cost_in_plan(const PathQuery& query, const Journey& journey, const Route& route) {
  double cost = 0;
  for (std::size_t i = 1; i < route.points.size(); ++i)
    cost += distance(plan(route.points[i - 1]), plan(route.points[i]));
  for (std::size_t i = 0; i < route.links.size(); ++i) {
    const Point* ride = &route.points[route.links[i].index];
    cost += query.ride_cost(journey.legs[i].boards, journey.legs[i].alights) -
            distance(plan(ride[0]), plan(ride[1]));
  }
  return cost;
}

/// The standing place that is tried first for an end: for a room, its centre.
std::optional<clearance::FloorPoint> first_choice(const PathQuery& query, const Place& end, double reach) {
  if (end.room.empty()) return snap(query.clearance(), query.scene(), end.at, query.radius(), reach);
  if (const auto centre = room_centre(query, end)) return centre;
  const auto parts = room_parts(query, end);
  return parts.empty() ? std::nullopt : std::optional(parts[0].location);
}

/// A standing place in each part of a room, or the one for a point.
std::vector<clearance::FloorPoint> all_choices(const PathQuery& query, const Place& end, double reach) {
  std::vector<clearance::FloorPoint> locations;
  if (!end.room.empty()) {
    for (const RoomPart& part : room_parts(query, end)) locations.push_back(part.location);
  } else if (const auto location = first_choice(query, end, reach)) {
    locations.push_back(*location);
  }
  return locations;
}

/// The floor at a point of a route. That may be in a slit between facets, which only the triangles cover.
std::optional<clearance::FloorPoint> location_of(const clearance::ClearanceMesh& clearance, Point point,
                                                 double off_floor) {
  auto location = find_location(clearance, point, off_floor);
  if (location) return location;
  clearance.facets_near(Box{point, point}.grown({hairline, off_floor, hairline}),
                        [&](const clearance::FacetRef& ref) {
                          const Vec2 beside = nearest_inside(ref.tile->corners_of(*ref.facet), plan(point));
                          if (location || distance(beside, plan(point)) > longest_slit) return;
                          if (const auto start = location_on(clearance, ref, beside))
                            location = move_straight(clearance, *start, plan(point), 0);
                        });
  return location;
}

/// The arguments of one call, and the steps that share them.
class RouteRequest {
 public:
  RouteRequest(const PathQuery& query, const RouteOptions& options)
      : query_(query), clearance_(query.clearance()), options_(options), rides_{options.agent.stairs} {}

  [[nodiscard]] Route route(const Place& from, std::span<const Place> goals) const;

 private:
  [[nodiscard]] Route route_between_parts(const Place& from, std::span<const Place> goals) const;
  [[nodiscard]] Route out_of_reach(const Place& from, std::span<const Place> goals) const;
  [[nodiscard]] Route connect(const clearance::FloorPoint& from,
                              std::span<const clearance::FloorPoint> goals) const;
  [[nodiscard]] bool try_other_corridors(const clearance::FloorPoint& from,
                                         std::span<const clearance::FloorPoint> goals, Journey& journey,
                                         Route& best) const;
  [[nodiscard]] std::optional<double> skirt_hills(const clearance::FloorPoint& from,
                                                  std::span<const clearance::FloorPoint> goals,
                                                  const Route& route, Route& best) const;
  void try_weighted(const AreaMesh& mesh, const clearance::FloorPoint& from,
                    std::span<const clearance::FloorPoint> goals, double limit, Route& best) const;
  void try_lattice(const clearance::FloorPoint& from, std::span<const clearance::FloorPoint> goals,
                   bool priced, Route& best) const;
  [[nodiscard]] bool is_priced(const Route& route) const;
  [[nodiscard]] clearance::FloorPoint step_out(const clearance::FloorPoint& end) const;
  [[nodiscard]] Route lay_with_margin(const Journey& journey) const;
  [[nodiscard]] Route lay(const clearance::FloorPoint& from, const Journey& journey,
                          const clearance::FloorPoint& to) const;

  const PathQuery& query_;
  const clearance::ClearanceMesh& clearance_;
  const RouteOptions& options_;
  PathQuery::Rides rides_;
};

Route RouteRequest::route(const Place& from, std::span<const Place> goals) const {
  const auto start = first_choice(query_, from, options_.snap);
  if (!start) return {.status = Status::start_blocked};
  thread_local std::vector<clearance::FloorPoint> locations;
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
  std::vector<std::vector<clearance::FloorPoint>> choices;
  for (const Place& goal : goals) choices.push_back(all_choices(query_, goal, options_.snap));
  for (const clearance::FloorPoint& start : all_choices(query_, from, options_.snap)) {
    const Reach reach(query_, start, rides_);
    std::vector<clearance::FloorPoint> locations;
    std::vector<std::size_t> ends;
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const auto joined =
          std::find_if(choices[i].begin(), choices[i].end(),
                       [&](const clearance::FloorPoint& location) { return reach.has(location); });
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
  const clearance::FloorPoint start = *locate(query_, from, options_.snap);
  Route route = {.status = locate(query_, goals, options_.snap).empty() ? Status::goal_blocked
                                                                        : Status::unreachable};
  if (options_.closest) {
    const Reach reach(query_, start, rides_);
    clearance::FloorPoint closest = start;
    std::size_t chosen = 0;
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const clearance::FloorPoint location = reach.closest_to(goals[i].at);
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
clearance::FloorPoint RouteRequest::step_out(const clearance::FloorPoint& end) const {
  const auto location =
      nearest_standing(clearance_, end, end.at, query_.radius() + options_.margin, 1.5 * options_.margin);
  return location && can_follow(clearance_, end, {&location->at, 1}, query_.radius()) ? *location : end;
}

Route RouteRequest::lay_with_margin(const Journey& journey) const {
  const clearance::FloorPoint& from = journey.legs[0].from;
  const clearance::FloorPoint& to = journey.legs[journey.count - 1].to;
  if (options_.margin == 0 ||
      (journey.count == 1 && distance(from.point(), to.point()) <= 6 * options_.margin))
    return lay(from, journey, to);
  Journey wide = journey;
  Corridor& first = wide.legs[0];
  Corridor& last = wide.legs[wide.count - 1];
  first.from = step_out(from);
  last.to = step_out(to);
  first.edges.clear();
  if (!enter_edges_between(query_, first.from, from, 0, first.edges)) return lay(from, journey, to);
  for (const std::int32_t edge : journey.legs[0].edges) enter_edge(clearance_, first.edges, edge);
  if (!enter_edges_between(query_, to, last.to, 0, last.edges)) return lay(from, journey, to);
  find_bends(query_.clearance(), query_.radius(), first);
  find_bends(query_.clearance(), query_.radius(), last);
  Route route = lay(from, wide, to);
  return route.status == Status::found ? route : lay(from, journey, to);
}

Route RouteRequest::connect(const clearance::FloorPoint& from,
                            std::span<const clearance::FloorPoint> goals) const {
  thread_local Journey journey;
  if (!find_journey(query_, from, goals, {rides_}, journey)) return {};
  Route best = lay_with_margin(journey);
  if (best.status != Status::found)
    clearance::refuse_unconfirmed("no line through its corridor keeps the radius and the floor");

  const bool priced = !query_.areas().empty() && is_priced(best);
  if (priced || query_.areas().has_bargain()) {
    // A line through Steiner points is a little longer than it will be when it has been straightened.
    const double limit = priced ? 1.05 * best.cost : 0.99 * best.cost + 0.15;
    try_weighted(query_.area_mesh(), from, goals, limit, best);
    if (is_lengthened_by_hills(clearance_, best, near_enough)) try_lattice(from, goals, true, best);
  } else if (!try_other_corridors(from, goals, journey, best)) {
    try_lattice(from, goals, false, best);
  }
  return best;
}

/// A price bounds no length, so a `priced` route is only compared with those beside it.
void RouteRequest::try_lattice(const clearance::FloorPoint& from,
                               std::span<const clearance::FloorPoint> goals, bool priced, Route& best) const {
  // The route has a point wherever the slope changes, so their number tells how fine the relief is.
  const double steps = std::clamp(0.75 * double(best.points.size()), 24.0, priced ? 40.0 : 128.0);
  const Lattice lattice =
      lattice_between(query_, from, goals, rides_, priced ? best.length : best.cost, best.length / steps,
                      priced ? best.points : std::span<const Point>());
  try_weighted(AreaMesh(query_, lattice, false), from, goals, best.cost, best);
}

/// `journey` is the shortest in plan, and `best` is its route. True if `best` ends up short enough.
bool RouteRequest::try_other_corridors(const clearance::FloorPoint& from,
                                       std::span<const clearance::FloorPoint> goals, Journey& journey,
                                       Route& best) const {
  constexpr int most_corridors = 12;
  double flat = cost_in_plan(query_, journey, best);
  // On foot to one goal, every route has the same height to gain.
  const double rise = goals.size() == 1 && query_.stops().empty() ? goals[0].height() - from.height() : 0;
  if (best.cost <= near_enough * std::sqrt(flat * flat + rise * rise)) return true;

  thread_local Tolls tolls;
  tolls.reset(clearance_.triangle_count());
  const Climbs climbs = charge_climbs(query_, journey, best, tolls);
  // This only saves a search that would find nothing.
  if (goals.size() == 1 && best.cost <= near_enough * (flat + climbs.unavoidable)) return true;
  double bound = flat + climbs.extra;
  double limit = infinity;
  Route route = best;
  for (int i = 0; i < most_corridors; ++i) {
    if (best.cost > near_enough * bound) {
      const auto least = skirt_hills(from, goals, route, best);
      if (!least) return false;
      const double share = std::max(*least - bound, 0.0) / (route.cost - bound);
      bound = flat + charge_climbs(query_, journey, route, tolls, share).extra;
    }
    // The search cuts the arcs round corners, so the limit is set against what it makes of this journey.
    limit = std::min(limit, journey.cost - (bound - best.cost / near_enough) - height_tolerance);
    if (!find_journey(query_, from, goals, {rides_, limit, &tolls}, journey)) return true;
    route = lay_with_margin(journey);
    if (route.status != Status::found) return false;
    flat = cost_in_plan(query_, journey, route);
    bound = flat + charge_climbs(query_, journey, route, tolls).extra;
    if (route.cost < best.cost) best = route;
  }
  return false;
}

/// Lowers `best` if a way beside `route` does. Returns the least that its corridor costs, if that is known.
std::optional<double> RouteRequest::skirt_hills(const clearance::FloorPoint& from,
                                                std::span<const clearance::FloorPoint> goals,
                                                const Route& route, Route& best) const {
  // The rest of what `near_enough` allows is for the error of the samples.
  const double slack = (near_enough - 1) * 3 / 8 * route.cost;
  const Detour detour = find_detour(query_, route, route.cost - best.cost + slack);
  if (detour.unseen > slack) return {};
  const double least = route.cost - detour.saving;
  if (best.cost <= least + slack) return std::min(least, best.cost);
  thread_local Journey journey;
  thread_local Journey part;
  journey.count = 0;
  journey.goal = route.goal;
  for (std::size_t i = 0; i <= detour.via.size(); ++i) {
    const clearance::FloorPoint& to = i < detour.via.size() ? detour.via[i] : goals[route.goal];
    const clearance::FloorPoint& start = journey.count == 0 ? from : journey.legs[journey.count - 1].to;
    if (!find_journey(query_, start, {&to, 1}, {rides_, route.cost}, part)) return {};
    for (std::size_t leg = 0; leg < part.count; ++leg) std::swap(journey.add_leg(), part.legs[leg]);
  }
  Route other = lay(from, journey, goals[route.goal]);
  if (other.status == Status::found && other.cost < best.cost) best = std::move(other);
  if (best.cost > least + 2 * slack) return {};
  return best.cost;
}

/// Whether a walked part of a route is in a priced area.
bool RouteRequest::is_priced(const Route& route) const {
  double rides = 0;
  for (const Ride& ride : route.links) {
    const auto ends = std::span(route.points).subspan(ride.index, 2);
    rides += query_.areas().weighted_length(ends) - scene::length_of(ends);
  }
  return query_.areas().weighted_length(route.points) - scene::length_of(route.points) - rides > on_cut;
}

void RouteRequest::try_weighted(const AreaMesh& mesh, const clearance::FloorPoint& from,
                                std::span<const clearance::FloorPoint> goals, double limit,
                                Route& best) const {
  Journey journey;
  if (!find_journey(query_, from, goals, {rides_, limit, nullptr, &mesh}, journey)) return;
  straighten(query_, journey);
  Route other = lay(from, journey, goals[journey.goal]);
  if (other.status == Status::found && other.cost < best.cost) best = std::move(other);
}

/// Legs that meet without a ride become one line. So do the steps from `from` to the first, and from the last
/// to `to`. Not found if some leg has no line that keeps the radius and the floor.
Route RouteRequest::lay(const clearance::FloorPoint& from, const Journey& journey,
                        const clearance::FloorPoint& to) const {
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
  const clearance::FloorPoint* start = &from;
  line = {from.at};
  if (from.at != journey.legs[0].from.at) line.push_back(journey.legs[0].from.at);
  for (std::size_t i = 0; i < journey.count; ++i) {
    const Corridor& leg = journey.legs[i];
    if (!funnel_path(clearance_, leg, pull, line)) return {};
    narrowest = narrowest_portal(clearance_, leg, narrowest);
    const bool last = i + 1 == journey.count;
    if (!last && leg.boards < 0) continue;
    if (last && to.at != leg.to.at) line.push_back(to.at);
    narrowest = width_at(clearance_, last ? to : leg.to, width_at(clearance_, *start, narrowest));
    if (options_.smooth) round_corners(clearance_, *start, radius, line);
    const std::size_t first = points.size();
    const auto room = project_onto_surface(clearance_, *start, line, points);
    const double off_storey = std::abs(points.back().y - (last ? to : leg.to).height());
    if (!room || off_storey > clearance_.profile().step + 2 * surface_tolerance) return {};
    headroom = std::min(headroom, *room);
    const double length = scene::length_of(std::span(points).subspan(first));
    route.length += length;
    route.cost +=
        query_.areas().empty() ? length : query_.areas().weighted_length(std::span(points).subspan(first));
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

/// The share of a leap's arc at which it passes a point, and by how far it misses.
std::pair<double, double> place_on_arc(Point from, Point to, Point point) {
  std::pair<double, double> best = {0, infinity};
  if (squared_distance(plan(point), plan(from), plan(to)) > 1) return best;
  for (int i = 0; i < leap_pieces; ++i) {
    const Point a = leap_at(from, to, double(i) / leap_pieces);
    const Point b = leap_at(from, to, double(i + 1) / leap_pieces);
    if (const double off = distance(point, nearest_on_segment(point, a, b)); off < best.second)
      best = {(i + 0.5) / leap_pieces, off};
  }
  return best;
}

/// For a start in the air: the rest of a leap whose arc it is on, and the way on from the landing.
std::optional<Route> finish_leap(const PathQuery& query, Point from, std::span<const Place> goals,
                                 const RouteOptions& options) {
  constexpr double on_arc = 0.1;
  if (find_location(query.clearance(), from, 2 * surface_tolerance)) return {};
  std::optional<Route> best;
  for (std::uint32_t stop = query.first_leap(); stop < query.stops().size(); stop += 2) {
    const Point landing = query.stops()[stop + 1].location.point();
    const auto [share, off] = place_on_arc(query.stops()[stop].location.point(), landing, from);
    if (off > on_arc) continue;
    Route route = RouteRequest(query, options).route({{}, landing}, goals);
    if (route.status != Status::found) continue;
    route.cost += (1 - share) * query.ride_cost(stop, stop + 1);
    route.points.insert(route.points.begin(), from);
    for (Ride& ride : route.links) ++ride.index;
    route.links.insert(route.links.begin(), {"", query.link_of(stop).kind, 0});
    if (!best || route.cost < best->cost) best = std::move(route);
  }
  return best;
}

}  // namespace

Route find_route(const PathQuery& query, const Place& from, std::span<const Place> goals,
                 const RouteOptions& options) {
  if (query.first_leap() < query.stops().size() && from.room.empty()) {
    if (auto route = finish_leap(query, from.at, goals, options)) return std::move(*route);
  }
  return RouteRequest(query, options).route(from, goals);
}

std::optional<clearance::FloorPoint> locate(const PathQuery& query, const Place& end, double snap) {
  if (end.room.empty()) return first_choice(query, end, snap);
  const auto parts = room_parts(query, end);
  if (parts.empty()) return room_centre(query, end);
  return std::max_element(parts.begin(), parts.end(),
                          [](const RoomPart& a, const RoomPart& b) { return a.size < b.size; })
      ->location;
}

std::vector<clearance::FloorPoint> locate(const PathQuery& query, std::span<const Place> ends, double snap) {
  std::vector<clearance::FloorPoint> locations;
  for (const Place& end : ends) {
    if (const auto location = locate(query, end, snap)) locations.push_back(*location);
  }
  return locations;
}

bool can_walk(const clearance::ClearanceMesh& clearance, std::span<const Point> points, double radius,
              double off_floor) {
  auto location = location_of(clearance, points[0], off_floor);
  for (const Point point : points) {
    if (location) location = move_straight(clearance, *location, plan(point), radius);
    if (!location || std::abs(location->height() - point.y) > off_floor) return false;
  }
  return true;
}

}  // namespace voxway
