#include "route/router.hpp"

#include <algorithm>
#include <utility>

namespace voxway::route {
namespace {

/// A route may cost this share more than the search in plan had it, and this share more again on open hills.
/// Beyond that its climbs were misjudged, and another way may be better.
constexpr double allowed_error = 0.02;
constexpr double hill_error = 0.25;

std::optional<double> if_finite(double value) {
  return value < infinity ? std::optional(value) : std::nullopt;
}

/// A few are kept: a route is laid at most three times, and seldom has many rides.
constexpr std::size_t most_spares = 64;

template <class List>
void keep_spare(List& list, std::vector<List>& spares) {
  if (list.capacity() > List().capacity() && spares.size() < most_spares) spares.push_back(std::move(list));
  list.clear();
}

template <class List>
List take_spare(std::vector<List>& spares) {
  if (spares.empty()) return {};
  List list = std::move(spares.back());
  spares.pop_back();
  list.clear();
  return list;
}

}  // namespace

void Router::recycle(Route& route) {
  for (Ride& ride : route.links) keep_spare(ride.name, spare_names_);
  keep_spare(route.links, spare_rides_);
  keep_spare(route.points, spare_points_);
}

Route Router::route(const Trip& trip, const RouteOptions& options) {
  return plan_search_.find(trip, infinity, journey_) ? complete(trip, options) : Route{};
}

Route Router::complete(const Trip& trip, const RouteOptions& options) {
  Measures measures;
  Route route = finish(trip.graph, journey_, measures);
  const double expected = (1 + allowed_error) * journey_.cost + hill_error * measures.hills;
  if (route.cost > expected && surface_search_.find(trip, route.cost / (1 + allowed_error / 2), other_)) {
    Route other = finish(trip.graph, other_, measures);
    if (other.cost < route.cost) {
      std::swap(route, other);
      std::swap(journey_, other_);
    }
    recycle(other);
  }
  if (options.margin == 0 && !options.smooth) return route;
  for (Leg& leg : journey_.legs()) shaper_.shape(trip.graph, leg, options.margin, options.smooth);
  recycle(route);
  route = lay(trip.graph, journey_, measures);
  return route;
}

Route Router::finish(const Graph& graph, Journey& journey, Measures& measures) {
  if (graph.is_priced()) {
    for (Leg& leg : journey.legs()) refractor_.refract(graph, leg);
  }
  return lay(graph, journey, measures);
}

Route Router::lay(const Graph& graph, const Journey& journey, Measures& measures) {
  Route route;  // With braces all its bytes would be cleared, which takes longer.
  route.status = Status::found;
  route.goal = journey.goal;
  measures = {};
  points_.clear();
  for (const Leg& leg : journey.legs()) {
    layer_.lay(graph, leg, points_, measures);
    if (leg.boards < 0) continue;
    const Link& link = graph.links().link_of(leg.boards);
    const auto ride = [&](LinkKind kind) {
      if (route.links.empty()) route.links = take_spare(spare_rides_);
      route.links.push_back({take_spare(spare_names_), kind, points_.size() - 1});
      route.links.back().name = link.name;
    };
    ride(link.kind);
    measures.cost += graph.links().ride_cost(leg.boards, leg.alights);
    if (const auto over = graph.links().over(leg.boards)) {
      points_.push_back(*over);
      ride(LinkKind::jump);
    }
  }
  route.points = take_spare(spare_points_);
  route.points = points_;
  route.length = measures.length;
  route.cost = measures.cost;
  route.narrowest = if_finite(measures.narrowest);
  route.headroom = if_finite(measures.headroom);
  return route;
}

void Router::lay_straight(const Graph& graph, const Position& from, Vec2 to, std::vector<Point>& points,
                          Measures& measures) {
  other_.clear();
  Leg& leg = other_.add_leg();
  const navmesh::RayEnd end = raycast(graph.navmesh(), from.polygon, from.at, to, [&](std::int32_t side) {
    leg.portals.push_back(graph.portal_of(side));
  });
  leg.from = from;
  leg.waypoints.push_back({to, std::int32_t(leg.portals.size())});
  leg.to = graph.navmesh().position(end.polygon, to);
  layer_.lay(graph, leg, points, measures);
}

}  // namespace voxway::route
