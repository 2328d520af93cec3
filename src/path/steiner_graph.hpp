// A Steiner graph: points along the portals and the borders of priced areas. All those of a cell are joined
// to each other (Lanthier, Maheshwari and Sack, "Approximating Shortest Paths on Weighted Polyhedral
// Surfaces", 2001). It serves costs that are not distances in plan, and costs from everywhere. For one route
// over hills, it also has a lattice of points on the floor.
//
// Invariant: an arc lies within one triangle, or crosses only portals that the body fits through, so a path
// in the graph gives a corridor.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "path/area_cells.hpp"
#include "path/corridor.hpp"

namespace voxway {

struct SteinerPoint {
  Location location;
  double height = location.height();
  std::int32_t edge = -1;  ///< Of its triangle, if it is on a portal.

  [[nodiscard]] Point point() const { return {location.at.x, height, location.at.z}; }
};

class SteinerGraph {
 public:
  /// The graph of the whole navmesh.
  explicit SteinerGraph(const PathQuery& query);
  /// The graph for the journeys between these ends that cost less than `limit`, with a lattice of this
  /// spacing. Its cells are the triangles.
  SteinerGraph(const PathQuery& query, const Location& from, std::span<const Location> goals,
               PathQuery::Rides rides, double limit, double spacing);

  [[nodiscard]] const PathQuery& query() const { return query_; }
  [[nodiscard]] const AreaCells& cells() const { return cells_; }
  [[nodiscard]] double least_weight() const { return least_weight_; }
  /// Those of the stops come first.
  [[nodiscard]] std::span<const SteinerPoint> points() const { return points_; }
  [[nodiscard]] std::span<const std::uint32_t> points_in(std::int32_t cell) const {
    return {members_.data() + member_starts_[cell], member_starts_[cell + 1] - member_starts_[cell]};
  }
  /// None for a point of the lattice.
  [[nodiscard]] std::span<const std::int32_t> cells_of(std::uint32_t point) const {
    if (point + 1 >= cell_starts_.size()) return {};
    return {point_cells_.data() + cell_starts_[point], cell_starts_[point + 1] - cell_starts_[point]};
  }
  /// Of the lattice, or 0 if there is none.
  [[nodiscard]] double spacing() const { return spacing_; }
  /// Of all the points, if there is a lattice.
  [[nodiscard]] const PlanIndex& index() const { return index_; }

  /// For each point, the cost from the nearest cell that weighs less than 1. The search makes it.
  Lazy<std::vector<float>> from_bargains;

 private:
  void add_points(std::span<const std::int32_t> triangles);
  void add_portal(std::int32_t edge, std::vector<double> shares);
  void add_cell_sides(std::span<const AreaCells::Cell> cells,
                      std::vector<std::vector<double>>& portal_shares);
  void add_floors(Vec2 at, std::span<const std::int32_t> triangles);

  const PathQuery& query_;
  AreaCells cells_;
  double least_weight_ = 1;
  double spacing_ = 0;
  std::vector<SteinerPoint> points_;
  PlanIndex index_;
  std::vector<std::uint32_t> member_starts_;
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> cell_starts_;
  std::vector<std::int32_t> point_cells_;
};

}  // namespace voxway
