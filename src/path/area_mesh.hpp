// The clearance mesh with the borders of priced areas in it. Its cells (area_cells.hpp) meet in portals where
// their weights are the same. Where they differ, and on hills, they meet in Steiner points: the places where
// a route may bend although no corner is there (Lanthier, Maheshwari and Sack, "Approximating Shortest Paths
// on Weighted Polyhedral Surfaces", 2001).
//
// Invariant: an edge of the clearance mesh is left as it is between whole triangles of one weight with no
// lattice. Any other is a border, which only the portals and points here lead across.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "path/area_cells.hpp"
#include "path/funnel_tree.hpp"
#include "path/query.hpp"

namespace voxway {

/// One way between two cells. The way back is the other one of its pair.
struct CellPortal {
  Portal ends;
  std::array<Vec2, 2> corners;  ///< The nearest wall, for each end that is a radius from one. Else that end.
  std::int32_t cell = 0;        ///< That it enters.
  std::int32_t edge = -1;       ///< By which it enters that cell's triangle, if it does.
};

struct SteinerPoint {
  clearance::FloorPoint location;
  std::array<std::int32_t, 2> cells;  ///< The same twice for a point of the lattice.
  std::int32_t edge = -1;             ///< Of its triangle, if it is on one.
  bool is_main = true;                ///< A route needs no others, as it is straightened afterwards.
  double height = location.height();

  [[nodiscard]] Point point() const { return {location.at.x, height, location.at.z}; }
};

/// Points in rows and columns, on every storey of some triangles.
struct Lattice {
  std::vector<std::int32_t> triangles;
  double spacing = 0;
  std::vector<clearance::FloorPoint> locations = {};
};

class AreaMesh {
 public:
  /// Unless it is `whole`, it has nothing but the lattice's triangles.
  explicit AreaMesh(const PathQuery& query, const Lattice& lattice = {}, bool whole = true);

  [[nodiscard]] const PathQuery& query() const { return query_; }
  [[nodiscard]] const AreaCells& cells() const { return cells_; }
  /// At most 1.
  [[nodiscard]] double least_weight() const { return least_weight_; }
  /// No way costs less than this for each metre in plan.
  [[nodiscard]] double pace() const { return std::min(least_weight_, query_.pace()); }
  [[nodiscard]] bool is_border(std::int32_t edge) const { return (flags_[edge / 3] >> edge % 3 & 1) != 0; }
  [[nodiscard]] bool has_border(std::int32_t triangle) const {
    return flags_[triangle] != 0 || cells_.is_cut(triangle);
  }

  /// Whether a triangle has no relief to speak of. Worked out on first use.
  [[nodiscard]] bool is_level(std::int32_t triangle) const;

  /// Portals are numbered on from the clearance mesh's edges, and points on from the portals, as sites.
  [[nodiscard]] std::int32_t first_portal() const { return first_portal_; }
  [[nodiscard]] std::int32_t first_point() const { return first_portal_ + std::int32_t(portals_.size()); }
  [[nodiscard]] std::size_t site_count() const { return first_point() + points_.size(); }
  [[nodiscard]] const CellPortal& portal(std::int32_t site) const { return portals_[site - first_portal_]; }
  [[nodiscard]] std::int32_t twin_of(std::int32_t site) const {
    return site < first_portal_ ? query_.clearance().half_edges()[site].twin
                                : first_portal_ + ((site - first_portal_) ^ 1);
  }
  /// The middle of an edge or a portal, or a point.
  [[nodiscard]] Vec2 place_of(std::int32_t site) const {
    if (site >= first_point()) return points_[site - first_point()].location.at;
    if (site < first_portal_) return centre_of(query_.clearance().ends_of(site));
    return (portal(site).ends.left + portal(site).ends.right) * 0.5;
  }
  /// The sites of the portals that leave a cell.
  [[nodiscard]] std::span<const std::uint32_t> exits_of(std::int32_t cell) const { return exits_.of(cell); }
  [[nodiscard]] std::span<const SteinerPoint> points() const { return points_; }
  /// Those on a cell's sides.
  [[nodiscard]] std::span<const std::uint32_t> points_in(std::int32_t cell, bool main_only) const {
    return (main_only ? main_members_ : members_).of(cell);
  }

  [[nodiscard]] bool has_lattice(std::int32_t triangle) const { return (flags_[triangle] & latticed) != 0; }
  /// Between points of the lattice, or 0 if there is none. It gives 24 headings, and straightening then takes
  /// out most of the zigzag.
  [[nodiscard]] double longest_arc() const { return 3.2 * spacing_; }
  /// Of the points in the lattice's triangles.
  [[nodiscard]] const PlanIndex& index() const { return index_; }

 private:
  static constexpr std::uint8_t latticed = 8;

  /// A list of numbers for each cell.
  struct Lists {
    std::vector<std::uint32_t> starts;
    std::vector<std::uint32_t> items;

    void fill(std::vector<std::pair<std::int32_t, std::uint32_t>> entries, std::size_t cells);
    [[nodiscard]] std::span<const std::uint32_t> of(std::int32_t cell) const {
      return {items.data() + starts[cell], starts[cell + 1] - starts[cell]};
    }
  };

  AreaMesh(const PathQuery& query, const Lattice& lattice, std::span<const std::int32_t> triangles);
  void add_borders(std::int32_t triangle);
  void add_contact(const AreaCells::Contact& contact, std::int32_t edge);
  void add_points(const AreaCells::Contact& contact, std::int32_t edge, Interval shares);
  void index_sites();

  const PathQuery& query_;
  AreaCells cells_;
  std::vector<std::uint8_t>
      flags_;  // For each triangle: a bit for each side that is a border, and `latticed`.
  mutable std::vector<std::atomic<std::int8_t>>
      levels_;  // 1 if it is level, -1 if not, and 0 until it is known.
  std::int32_t first_portal_;
  double spacing_;
  double least_weight_ = 1;
  std::vector<CellPortal> portals_;
  std::vector<SteinerPoint> points_;
  Lists exits_;
  Lists members_;
  Lists main_members_;
  PlanIndex index_;
};

}  // namespace voxway
