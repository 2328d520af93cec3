// Costs between many places, and routes through several.
#include <algorithm>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "navigator/planner.hpp"
#include "tour/tour_order.hpp"
#include "world/view.hpp"

namespace voxway {
namespace {

/// The places of each end.
using PlaceLists = std::vector<std::vector<LocalEnd>>;
using Matrix = std::vector<std::vector<double>>;

PlaceLists places_of(View& view, std::span<const End> ends, const char* what) {
  PlaceLists lists;
  for (const End& end : ends) lists.push_back(view.ends({&end, 1}, what));
  return lists;
}

/// Each entry is the cost of that route, so none depends on the others.
Matrix costs_between(View view, const PlaceLists& from, const PlaceLists& to) {
  constexpr double most_entries = 1e8;
  if (double(from.size()) * double(to.size()) > most_entries)
    throw Error("a matrix may have at most 100 million entries. Ask for fewer rows at a time",
                Error::Code::too_large);
  RouteOptions& options = view.options();
  options.why = options.closest = false;
  Matrix costs(from.size(), std::vector<double>(to.size()));
  const auto fill = [&](auto route_between) {
    parallel_for(from.size() * to.size(), [&](std::size_t i) {
      const Route route = route_between(i / to.size(), i % to.size());
      costs[i / to.size()][i % to.size()] = route.status == Status::found ? route.cost : infinity;
    });
  };
  if (options.fly || options.body) {
    fill([&](std::size_t i, std::size_t k) { return View(view).route(from[i], to[k]); });
    return costs;
  }
  const Navigator& navigator = view.navigator();
  std::vector<Choices> choices(from.size() + to.size());
  parallel_for(choices.size(), [&](std::size_t i) {
    choices[i].find(navigator, i < from.size() ? from[i] : to[i - from.size()], options.snap);
  });
  fill([&](std::size_t i, std::size_t k) {
    return Planner::of_thread().connect(navigator, choices[i], choices[from.size() + k], options);
  });
  return costs;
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
  View view(*state_, options);
  const PlaceLists starts = places_of(view, from, "from");
  const PlaceLists goals = places_of(view, to, "to");
  Matrix costs = costs_between(view, starts, goals);
  for (auto& row : costs) {
    for (double& cost : row) cost = view.frame().to_model(cost);
  }
  return costs;
}

Route World::tour(const End& from, std::span<const End> via, std::span<const End> goals,
                  const RouteOptions& options) const {
  constexpr std::size_t most_stops = 1000;
  if (via.empty() || goals.empty()) return route_to_nearest(from, goals, options);
  if (via.size() > most_stops) throw Error("a tour may have at most 1000 stops", Error::Code::too_large);
  if (options.body) throw Error("a long body takes no stops on its way. Ask for a route to each");
  View view(*state_, options);
  const std::vector<LocalEnd> ends = view.ends(goals, "to");
  PlaceLists stops = places_of(view, via, "via");
  stops.insert(stops.begin(), view.ends({&from, 1}, "from"));
  stops.push_back(ends);

  std::vector<std::size_t> order(via.size());
  std::iota(order.begin(), order.end(), 1);
  if (options.any_order) order = tour::cheapest_order(costs_between(view, stops, stops));
  order.push_back(stops.size() - 1);

  Route route = {.status = Status::found};
  for (const std::size_t stop : order) {
    const std::vector<LocalEnd> here =
        route.points.empty() ? stops[0] : std::vector{LocalEnd{route.points.back()}};
    Route leg = view.route(here, stops[stop]);
    const bool last = stop + 1 == stops.size();
    if (leg.points.empty()) {
      route = {.status = leg.status, .why = leg.why};
      break;
    }
    route.status = leg.status;
    route.why = leg.why;
    if (last) route.goal = ends[leg.goal].number;
    append(route, std::move(leg));
    if (route.status != Status::found) break;
    if (!last) route.stops.push_back(stop - 1);
  }
  view.finish(route, goals[route.goal]);
  return route;
}

}  // namespace voxway
