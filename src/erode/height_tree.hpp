// Builds the binary space partition of a polygon's heights.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "navmesh/detail.hpp"

namespace voxway::erosion {

/// A convex part of a polygon that lies on one plane.
struct FlatPiece {
  const Plane* plane;
  std::uint32_t first_corner;
  std::uint32_t corner_count;
  double tolerance;       ///< How far from its own plane another may be and still stand for it.
  std::uint8_t hash = 0;  ///< Of its plane, below 64. The tree fills it in.

  [[nodiscard]] std::span<const Vec2> corners_in(std::span<const Vec2> all) const {
    return all.subspan(first_corner, corner_count);
  }
};

/// The pieces do not overlap, and there is at least one. More corners are added to theirs as they are cut.
navmesh::HeightTree height_tree(std::vector<FlatPiece> pieces, std::vector<Vec2>& corners, double stride);

}  // namespace voxway::erosion
