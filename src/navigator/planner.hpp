// A walking route between ends that may be rooms or objects, out of reach, or in the middle of a ride.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/per_thread.hpp"
#include "navigator/ends.hpp"
#include "route/router.hpp"

namespace voxway {

/// Some ends, with where the agent can stand for each.
struct Choices {
  std::span<const LocalEnd> ends;
  std::vector<navmesh::Position> positions;
  std::vector<std::uint32_t> owners;  ///< The end that each is for.

  void find(const Navigator& navigator, std::span<const LocalEnd> of, double snap);
};

/// It holds the scratch memory of a route, so one thread at a time may use it. Options are in local metres.
class Planner {
 public:
  /// For the calls that have no Query to keep one.
  static Planner& of_thread() {
    VOXWAY_PER_THREAD(kept, Planner);
    return kept;
  }

  /// The cheapest from any of the starts to any of the goals, without directions or the text of its reason.
  Route route(const Navigator& navigator, std::span<const LocalEnd> starts, std::span<const LocalEnd> goals,
              const RouteOptions& options);
  /// The same for ends that have been looked up. It is found, or else unreachable.
  Route connect(const Navigator& navigator, const Choices& starts, const Choices& goals,
                const RouteOptions& options);
  void recycle(Route& route) { router_.recycle(route); }

 private:
  Route connect_points(const Navigator& navigator, std::span<const navmesh::Position> from,
                       const Choices& goals, const RouteOptions& options);
  Route connect_parts(const Navigator& navigator, std::span<const navmesh::Position> from,
                      const Choices& goals, const RouteOptions& options);
  Route walk(const Navigator& navigator, std::span<const navmesh::Position> from,
             std::span<const navmesh::Position> goals, const RouteOptions& options);
  std::optional<Route> finish_ride(const Navigator& navigator, Point from, const RouteOptions& options);
  Route out_of_reach(const Navigator& navigator, const RouteOptions& options);

  route::Router router_;
  navmesh::WallFinder walls_;
  Choices starts_;
  Choices goals_;
};

}  // namespace voxway
