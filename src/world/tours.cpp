// Costs between many places, and routes through several.
#include <algorithm>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "path/corridor_search.hpp"
#include "path/find_route.hpp"
#include "tour/tour_order.hpp"
#include "world/ends.hpp"
#include "world/queries.hpp"
#include "world/results.hpp"

namespace voxway {
namespace {

/// The places of each end.
using PlaceLists = std::vector<std::vector<Place>>;
using Matrix = std::vector<std::vector<double>>;

PlaceLists places_of(const Snapshot& snapshot, std::span<const End> ends, const RouteOptions& options,
                     const char* what) {
  PlaceLists lists;
  for (const End& end : ends)
    lists.push_back(local_ends(snapshot.contents(), {&end, 1}, options, what).places);
  return lists;
}

Matrix routed_costs(const Snapshot& snapshot, const PlaceLists& from, const PlaceLists& to,
                    RouteOptions options) {
  options.why = options.closest = false;
  Matrix costs(from.size(), std::vector<double>(to.size()));
  parallel_for(from.size() * to.size(), [&](std::size_t i) {
    const Route route = local_route(snapshot, from[i / to.size()], to[i % to.size()], options);
    costs[i / to.size()][i % to.size()] = route.status == Status::found ? route.cost : infinity;
  });
  return costs;
}

Matrix flooded_costs(const Snapshot& snapshot, const PlaceLists& from, const PlaceLists& to,
                     const RouteOptions& options) {
  const auto query = snapshot.query(options.agent);
  const AreaMesh& mesh = query->area_mesh();
  std::vector<std::vector<clearance::FloorPoint>> goals(to.size());
  parallel_for(to.size(), [&](std::size_t j) { goals[j] = locate(*query, to[j], options.snap); });
  Matrix costs(from.size(), std::vector(to.size(), infinity));
  parallel_for(from.size(), [&](std::size_t i) {
    thread_local CorridorSearch search;
    search.flood(mesh, locate(*query, from[i], options.snap), {options.agent.stairs});
    for (std::size_t j = 0; j < to.size(); ++j) {
      for (const clearance::FloorPoint& goal : goals[j])
        costs[i][j] = std::min(costs[i][j], search.way_from(goal).cost);
    }
  });
  return costs;
}

Matrix costs_between(const Snapshot& snapshot, const PlaceLists& from, const PlaceLists& to,
                     const RouteOptions& options) {
  // A flood costs about as much as this many routes.
  constexpr std::size_t most_routed = 48;
  constexpr double most_entries = 1e8;
  if (double(from.size()) * double(to.size()) > most_entries)
    throw Error("a matrix may have at most 100 million entries. Ask for fewer rows at a time");
  return options.fly || options.body || to.size() <= most_routed ? routed_costs(snapshot, from, to, options)
                                                                 : flooded_costs(snapshot, from, to, options);
}

/// The leg starts where the route ends.
void append(Route& route, Route leg) {
  if (!route.points.empty()) route.points.pop_back();
  for (Ride& ride : leg.links) {
    ride.index += route.points.size();
    route.links.push_back(std::move(ride));
  }
  route.points.insert(route.points.end(), leg.points.begin(), leg.points.end());
  route.length += leg.length;
  route.cost += leg.cost;
  for (const auto least : {&Route::narrowest, &Route::headroom}) {
    if (leg.*least && *(leg.*least) < (route.*least).value_or(infinity)) route.*least = leg.*least;
  }
}

}  // namespace

std::vector<std::vector<double>> World::matrix(std::span<const End> from, std::span<const End> to,
                                               const RouteOptions& options) const {
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  Matrix costs = costs_between(*snapshot, places_of(*snapshot, from, local, "from"),
                               places_of(*snapshot, to, local, "to"), local);
  for (auto& row : costs) {
    for (double& cost : row) cost = snapshot->contents().frame().to_model(cost);
  }
  return costs;
}

Route World::tour(const End& from, std::span<const End> via, std::span<const End> goals,
                  const RouteOptions& options) const {
  constexpr std::size_t most_stops = 1000;
  if (via.empty() || goals.empty()) return route_to_nearest(from, goals, options);
  if (via.size() > most_stops) throw Error("a tour may have at most 1000 stops");
  if (options.body) throw Error("a long body takes no stops on its way. Ask for a route to each");
  const auto snapshot = state_->now(options);
  const RouteOptions local = local_options(*snapshot, options);
  const Ends ends = local_ends(snapshot->contents(), goals, local, "to");
  PlaceLists stops = places_of(*snapshot, via, local, "via");
  stops.insert(stops.begin(), local_ends(snapshot->contents(), {&from, 1}, local, "from").places);
  stops.push_back(ends.places);

  std::vector<std::size_t> order(via.size());
  std::iota(order.begin(), order.end(), 1);
  if (options.any_order) order = tour::cheapest_order(costs_between(*snapshot, stops, stops, local));
  order.push_back(stops.size() - 1);

  Route route = {.status = Status::found};
  for (const std::size_t stop : order) {
    const std::vector<Place> here =
        route.points.empty() ? stops[0] : std::vector{Place{{}, route.points.back()}};
    Route leg = local_route(*snapshot, here, stops[stop], local);
    const bool last = stop + 1 == stops.size();
    if (leg.points.empty()) return in_model(*snapshot, {.status = leg.status, .why = leg.why}, local);
    route.status = leg.status;
    route.why = leg.why;
    if (last) route.goal = ends.end_of(leg.goal);
    append(route, std::move(leg));
    if (route.status != Status::found) break;
    if (!last) route.stops.push_back(stop - 1);
  }
  return in_model(*snapshot, std::move(route), local);
}

}  // namespace voxway
