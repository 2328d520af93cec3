// The navmesh's triangles, cut along the borders of priced areas into convex cells of one weight each.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "navmesh/navmesh.hpp"

namespace voxway {

/// A triangle that no border crosses is the cell of its own number. The cells of the others follow.
class AreaCells {
 public:
  struct Cell {
    std::int32_t triangle = 0;
    double weight = 1;  ///< The least, where its floor passes through the top or the bottom of an area.
    std::vector<Vec2> outline = {};  ///< Empty if it is the whole triangle.
  };

  /// Only these triangles are cut and weighed.
  AreaCells(const NavMesh& navmesh, const Areas& areas, std::span<const std::int32_t> triangles);

  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
  [[nodiscard]] bool is_cut(std::int32_t triangle) const { return roots_[triangle] >= 0; }
  /// The cell at a point of a triangle.
  [[nodiscard]] std::int32_t cell_at(std::int32_t triangle, Vec2 at) const;
  /// Appends each cell that a point of a triangle is in, or on the side of.
  void add_cells_at(std::int32_t triangle, Vec2 at, std::vector<std::int32_t>& cells) const {
    collect(roots_[triangle], at, cells);
  }

 private:
  using Border = std::array<Vec2, 2>;
  struct Cut {
    Line line;
    std::array<std::int32_t, 2> sides;  // Left and right: a cut, or the complement of a cell.
  };

  std::int32_t divide(std::int32_t triangle, std::vector<Vec2> outline, std::span<const Border> borders);
  void collect(std::int32_t node, Vec2 at, std::vector<std::int32_t>& cells) const;

  std::vector<Cell> cells_;
  std::vector<Cut> cuts_;
  std::vector<std::int32_t> roots_;
};

}  // namespace voxway
