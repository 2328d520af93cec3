// A Steiner graph: points along the portals and the borders of zones, searched by Dijkstra or A*. It serves
// costs that are not plain distances.
//
// Invariant: an arc lies within one triangle, so a path in the graph gives a corridor.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "path/corridor.hpp"
#include "scene/zones.hpp"

namespace voxway {

/// All the Steiner points in a triangle are joined to each other (Lanthier, Maheshwari and Sack,
/// "Approximating Shortest Paths on Weighted Polyhedral Surfaces", 2001).
class SteinerGraph {
 public:
  explicit SteinerGraph(const PathQuery& query);

  /// The cheapest journey, in legs that meet where it bends for a zone. False if no goal can be reached.
  bool find_journey(const Location& from, std::span<const Location> goals, PathQuery::Rides rides,
                    Journey& journey) const;

  /// The cost from each of `locations` to the nearest goal.
  [[nodiscard]] std::vector<double> costs_from(std::span<const Location> locations,
                                               std::span<const Location> goals, PathQuery::Rides rides) const;

 private:
  struct SteinerPoint {
    Point at;
    std::int32_t triangle;
    std::int32_t edge = -1;  // Of that triangle, if it is on a portal.
    std::int32_t stop = -1;
  };
  struct Spread;

  void add_portal(std::int32_t edge);
  void add_border(const CostZone& zone);
  [[nodiscard]] std::span<const std::uint32_t> points_in(std::int32_t triangle) const;
  [[nodiscard]] std::span<const CostZone> zones_over(std::int32_t triangle) const;
  /// Dijkstra's search from the sources, or A* if there are targets to stop at.
  void spread(std::span<const Location> sources, std::span<const Location> targets, PathQuery::Rides rides,
              Spread& state) const;
  void straighten(Journey& journey) const;

  const PathQuery& query_;
  std::span<const CostZone> zones_;
  double least_weight_ = 1;
  std::vector<SteinerPoint> points_;  // Those of the stops come first.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> zone_starts_;
  std::vector<CostZone> triangle_zones_;
};

}  // namespace voxway
