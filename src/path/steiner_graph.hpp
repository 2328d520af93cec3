// A graph of points along the portals and the borders of zones, for costs that are not plain distances.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "path/corridor.hpp"
#include "scene/zones.hpp"

namespace voxway {

/// All the stations in a triangle are joined to each other (Lanthier, Maheshwari and Sack, "Approximating
/// Shortest Paths on Weighted Polyhedral Surfaces", 2001).
class Stations {
 public:
  Stations(const Network& network, std::vector<CostZone> zones);

  /// The cheapest journey, in legs that meet where it bends for a zone. False if no goal can be reached.
  bool find_journey(const Spot& from, std::span<const Spot> goals, Network::Rides rides,
                    Journey& journey) const;

  /// The cost from each of `spots` to the nearest goal.
  [[nodiscard]] std::vector<double> costs_from(std::span<const Spot> spots, std::span<const Spot> goals,
                                               Network::Rides rides) const;

 private:
  struct Station {
    Point at;
    std::int32_t triangle;
    std::int32_t edge = -1;  // Of that triangle, if it is on a portal.
    std::int32_t stop = -1;
  };
  struct Spread;

  void add_portal(std::int32_t edge);
  void add_border(const CostZone& zone);
  [[nodiscard]] std::span<const std::uint32_t> stations_in(std::int32_t triangle) const;
  [[nodiscard]] std::span<const CostZone> zones_over(std::int32_t triangle) const;
  /// Dijkstra's search from the sources, or A* if there are targets to stop at.
  void spread(std::span<const Spot> sources, std::span<const Spot> targets, Network::Rides rides,
              Spread& state) const;
  void straighten(Journey& journey) const;

  const Network& network_;
  std::vector<CostZone> zones_;
  double least_weight_ = 1;
  std::vector<Station> stations_;  // Those of the stops come first.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> zone_starts_;
  std::vector<CostZone> triangle_zones_;
};

}  // namespace voxway
