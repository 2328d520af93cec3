// What a convex outline covers of the clearance mesh, and the detail that follows from that.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "clearance/floor_point.hpp"
#include "navmesh/detail.hpp"

namespace voxway::erosion {

/// It keeps its storage from one outline to the next.
class Footprint {
 public:
  /// The part of a facet that is under the outline.
  struct Piece {
    clearance::FacetRef ref;
    std::uint32_t first_corner;
    std::uint32_t corner_count;
  };

  /// The outline lies on the floor, and its centre is in `triangle`. The facets are found by a flood from
  /// there, so none is of another storey.
  void cover(const clearance::ClearanceMesh& clearance, std::span<const Vec2> outline, std::int32_t triangle);

  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
  [[nodiscard]] std::span<const Vec2> corners_of(const Piece& piece) const {
    return {corners_.data() + piece.first_corner, piece.corner_count};
  }
  /// Only walls within `known` make bottlenecks.
  navmesh::Detail detail(const Box& known);

 private:
  void reach(const clearance::FacetRef& ref);
  void reach_across_seam(const Plane& floor, Vec2 from, Vec2 to);
  void add_facet(const clearance::FacetRef& ref);
  void add_heights(navmesh::Detail& detail);
  void add_overhangs(navmesh::Detail& detail);
  void add_bottlenecks(navmesh::Detail& detail, const Box& known);

  const clearance::ClearanceMesh* clearance_ = nullptr;
  std::span<const Vec2> outline_;
  std::int32_t triangle_ = 0;
  VisitedSet seen_;
  std::vector<clearance::FacetRef> facets_;
  std::vector<std::int32_t> triangles_;
  std::vector<Piece> pieces_;
  std::vector<Vec2> corners_;
  std::array<std::vector<Vec2>, 2> parts_;
};

}  // namespace voxway::erosion
