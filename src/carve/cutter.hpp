// Cuts one convex polygon into convex pieces.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "carve/clipper.hpp"
#include "carve/cut.hpp"
#include "navmesh/polygon_mesh.hpp"

namespace voxway::carve {

/// The part of a polygon that is cut alone.
struct Cell {
  const navmesh::NavMesh& navmesh;
  std::int32_t polygon;
  std::uint64_t part;  ///< Tells the seams of its part from those of all others.
  const Box& bounds;   ///< Of its part. Any other part may meet these.
  const Box& box;      ///< In plan. Only other cells of the polygon meet this.
};

/// The seam of a side that two polygons of a part share, or else 0.
inline std::uint64_t seam_of(const navmesh::NavMesh& navmesh, std::uint64_t part, std::int32_t side) {
  const std::int32_t twin = navmesh.sides()[side].twin;
  return twin < 0 ? 0 : part << 32 | std::uint32_t(std::max(side, twin));
}

/// It keeps its storage from one cell to the next.
class Cutter {
 public:
  /// Appends what the cuts leave of a cell. The polygons of part 0 hand down their numbers and vertices.
  void cut(const Cell& cell, std::span<const Cut* const> cuts, navmesh::Draft& draft);

 private:
  /// A line along an axis, with the seam of the walls that are made along it.
  struct Border {
    Line line;
    std::uint64_t seam;
    Box span;  ///< Where it holds.

    [[nodiscard]] bool is_along(Vec2 from, Vec2 to) const;
  };

  void keep_inside(const Box& box, std::uint64_t owner);
  void add_borders(const Box& box, std::uint64_t owner);
  void split_at_ends(const Border& border);
  void apply(const Cut& cut, std::int32_t face, const navmesh::Polygon& polygon);
  bool apply_by_height(const Cut& cut, std::int32_t face, const navmesh::HeightTree& heights);
  void take(const Cut& cut, std::int32_t face);
  [[nodiscard]] std::uint64_t seam_along(Vec2 from, Vec2 to, std::uint64_t portal) const;

  navmesh::PolygonMesh mesh_{carve_tolerance};
  navmesh::PolygonMesh before_;
  Clipper clipper_;
  bool in_shreds_ = false;  // It has been cut along the borders of its planes.
  std::vector<Border> borders_;
  std::vector<Vec2> outline_;
  std::vector<std::int32_t> numbers_;
  std::vector<std::int32_t> inside_;
};

}  // namespace voxway::carve
