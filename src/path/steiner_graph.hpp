// A Steiner graph: points along the portals and the borders of zones, searched by Dijkstra or A*. It serves
// costs that are not distances in plan. For one route over hills, it also has a lattice of points on the
// floor.
//
// Invariant: an arc lies within one triangle, or crosses only portals that the body fits through, so a path
// in the graph gives a corridor.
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
  /// The graph of the whole navmesh. Its arcs are chords, which miss the relief inside a triangle.
  explicit SteinerGraph(const PathQuery& query);
  /// The graph for the journeys between these ends that cost less than `limit`. Its arcs follow the surface,
  /// and its lattice has this spacing.
  SteinerGraph(const PathQuery& query, const Location& from, std::span<const Location> goals,
               PathQuery::Rides rides, double limit, double spacing);

  /// The cheapest journey, in legs that meet where it bends for a zone or a hill. False if it has none.
  bool find_journey(const Location& from, std::span<const Location> goals, PathQuery::Rides rides,
                    Journey& journey) const;

  /// The cost from each of `locations` to the nearest goal.
  [[nodiscard]] std::vector<double> costs_from(std::span<const Location> locations,
                                               std::span<const Location> goals, PathQuery::Rides rides) const;

 private:
  struct SteinerPoint {
    Location location;
    double height = location.height();
    std::int32_t edge = -1;  // Of its triangle, if it is on a portal.

    [[nodiscard]] Point point() const { return {location.at.x, height, location.at.z}; }
  };
  struct Spread;

  void add_points(std::span<const std::int32_t> triangles);
  void add_portal(std::int32_t edge);
  void add_border(const CostZone& zone, std::span<const std::int32_t> triangles);
  void add_floors(Vec2 at, Interval heights, std::span<const std::int32_t> triangles);
  [[nodiscard]] std::span<const std::uint32_t> points_in(std::int32_t triangle) const;
  [[nodiscard]] std::span<const CostZone> zones_over(std::int32_t triangle) const;
  /// Dijkstra's search from the sources, or A* if there are targets to stop at.
  void spread(std::span<const Location> sources, std::span<const Location> targets, PathQuery::Rides rides,
              Spread& state) const;
  /// Tries the arcs from `from`: those across a triangle; or, if `through` is negative, those to the points
  /// nearby.
  void relax(const SteinerPoint& from, std::int32_t through, double cost, std::int32_t parent,
             Spread& state) const;
  void reach(std::uint32_t point, double cost, std::int32_t parent, std::int32_t through,
             Spread& state) const;
  [[nodiscard]] double cost_along(const Location& from, std::span<const Vec2> line) const;
  [[nodiscard]] double cost_of(Corridor& leg) const;
  void straighten(Journey& journey) const;

  const PathQuery& query_;
  std::span<const CostZone> zones_;
  double least_weight_ = 1;
  double limit_ = infinity;
  double spacing_ = 0;                // Of the lattice, or 0 if there is none.
  std::vector<SteinerPoint> points_;  // Those of the stops come first, and those of the lattice last.
  std::size_t first_in_lattice_ = 0;
  PlanIndex index_;  // Of the points, if there is a lattice.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> zone_starts_;
  std::vector<CostZone> triangle_zones_;
};

}  // namespace voxway
