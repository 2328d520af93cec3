// Steiner points: the places where a route may bend although no corner is there (Lanthier, Maheshwari and
// Sack, "Approximating Shortest Paths on Weighted Polyhedral Surfaces", 2001). They lie on the borders of the
// navmesh's priced cells and, on hills, in a lattice.
//
// Invariant: a portal is a border unless the same whole triangles of one weight, with no lattice, are on its
// two sides. Only its points lead across a border.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "path/area_cells.hpp"
#include "path/query.hpp"

namespace voxway {

struct SteinerPoint {
  Location location;
  double height = location.height();
  std::int32_t edge = -1;  ///< Of its triangle, if it is on a portal.

  [[nodiscard]] Point point() const { return {location.at.x, height, location.at.z}; }
};

class SteinerPoints {
 public:
  /// Those of the areas.
  explicit SteinerPoints(const PathQuery& query);
  /// For the journeys between these ends that cost less than `limit`, with a lattice of this spacing.
  SteinerPoints(const PathQuery& query, const Location& from, std::span<const Location> goals,
                PathQuery::Rides rides, double limit, double spacing);

  [[nodiscard]] const PathQuery& query() const { return query_; }
  [[nodiscard]] const AreaCells& cells() const { return cells_; }
  /// At most 1.
  [[nodiscard]] double least_weight() const { return least_weight_; }
  /// No way costs less than this for each metre in plan.
  [[nodiscard]] double pace() const { return std::min(least_weight_, query_.pace()); }

  [[nodiscard]] std::span<const SteinerPoint> all() const { return points_; }
  /// Those on a cell's sides.
  [[nodiscard]] std::span<const std::uint32_t> in(std::int32_t cell) const {
    return {members_.data() + member_starts_[cell], member_starts_[cell + 1] - member_starts_[cell]};
  }
  [[nodiscard]] std::span<const std::int32_t> cells_of(std::uint32_t point) const {
    return {point_cells_.data() + cell_starts_[point], cell_starts_[point + 1] - cell_starts_[point]};
  }
  [[nodiscard]] bool is_border(std::int32_t edge) const { return (flags_[edge / 3] >> edge % 3 & 1) != 0; }
  [[nodiscard]] bool has_border(std::int32_t triangle) const {
    return flags_[triangle] != 0 || cells_.is_cut(triangle);
  }

  [[nodiscard]] bool has_lattice(std::int32_t triangle) const { return (flags_[triangle] & latticed) != 0; }
  [[nodiscard]] bool is_of_lattice(std::uint32_t point) const { return point >= first_of_lattice_; }
  /// Of the lattice, or 0 if there is none.
  [[nodiscard]] double spacing() const { return spacing_; }
  /// Of all the points, if there is a lattice.
  [[nodiscard]] const PlanIndex& index() const { return index_; }

 private:
  static constexpr std::uint8_t latticed = 8;

  SteinerPoints(const PathQuery& query, std::vector<std::int32_t> triangles);
  void add_borders();
  void add_portal(std::int32_t edge, std::vector<double> shares);
  void add_cell_sides(std::span<const AreaCells::Cell> cells, std::map<std::int32_t, std::vector<double>>& portal_shares);
  void add_floors(Vec2 at);

  const PathQuery& query_;
  std::vector<std::int32_t> triangles_;  // Those that it is made for.
  AreaCells cells_;
  std::vector<std::uint8_t> flags_;  // For each triangle: a bit for each side that is a border, and `latticed`.
  double least_weight_ = 1;
  double spacing_ = 0;
  std::vector<SteinerPoint> points_;
  std::uint32_t first_of_lattice_ = 0;
  PlanIndex index_;
  std::vector<std::uint32_t> member_starts_;
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> cell_starts_ = {0};
  std::vector<std::int32_t> point_cells_;
};

}  // namespace voxway
