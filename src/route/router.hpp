// The steps of a route: search, refract, shape, and lay on the floor.
#pragma once

#include <string>
#include <vector>

#include "route/lay.hpp"
#include "route/margin.hpp"
#include "route/refract.hpp"
#include "route/search.hpp"
#include "voxway/route.hpp"

namespace voxway::route {

/// All the scratch memory of a route. One thread at a time may use it.
class Router {
 public:
  /// Found or unreachable. Of `options`, `margin` and `smooth` count. Its `narrowest` leaves out the widths
  /// at the ends of the legs.
  Route route(const Trip& trip, const RouteOptions& options);
  /// Takes the memory of a route that is no longer needed, for later ones.
  void recycle(Route& route);
  /// Of the last route that was found.
  [[nodiscard]] const Journey& journey() const { return journey_; }

  /// The straight line between two points of a polygon and of one in sight of it, as far as it gets.
  void lay_straight(const Graph& graph, const Position& from, Vec2 to, std::vector<Point>& points,
                    Measures& measures);

 private:
  Route complete(const Trip& trip, const RouteOptions& options);
  Route finish(const Graph& graph, Journey& journey, Measures& measures);
  Route lay(const Graph& graph, const Journey& journey, Measures& measures);

  Search<Metric::plan> plan_search_;
  Search<Metric::surface> surface_search_;
  Refractor refractor_;
  Shaper shaper_;
  Layer layer_;
  Journey journey_;
  Journey other_;
  std::vector<Point> points_;
  std::vector<std::vector<Point>> spare_points_;
  std::vector<std::vector<Ride>> spare_rides_;
  std::vector<std::string> spare_names_;
};

}  // namespace voxway::route
