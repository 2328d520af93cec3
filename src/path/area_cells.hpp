// The clearance mesh's triangles, cut along the borders of priced areas into convex cells of one weight each.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "clearance/clearance_mesh.hpp"

namespace voxway {

/// A triangle that no border crosses is the cell of its own number. The cells of the others follow.
class AreaCells {
 public:
  struct Cell {
    std::int32_t triangle = 0;
    double weight = 1;  ///< The least, where its floor passes through the top or the bottom of an area.
    Vec2 centre = {};   ///< Unless it is the whole triangle.
  };

  /// A stretch along which two cells meet. The first is on its left.
  struct Contact {
    std::array<std::int32_t, 2> cells;
    Vec2 from;
    Vec2 to;

    [[nodiscard]] Vec2 at(double share) const { return from + (to - from) * share; }
  };

  /// Only these triangles are cut and weighed.
  AreaCells(const clearance::ClearanceMesh& clearance, const scene::Areas& areas, double radius,
            std::span<const std::int32_t> triangles);

  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
  [[nodiscard]] bool is_cut(std::int32_t triangle) const { return roots_[triangle] >= 0; }
  /// The cell at a point of a triangle.
  [[nodiscard]] std::int32_t cell_at(std::int32_t triangle, Vec2 at) const;
  [[nodiscard]] std::vector<Contact> contacts_in(std::int32_t triangle) const;
  /// Along a segment of the edge that two triangles share.
  [[nodiscard]] std::vector<Contact> contacts_between(std::int32_t left, std::int32_t right, Vec2 from,
                                                      Vec2 to) const;

 private:
  using Border = std::array<Vec2, 2>;
  struct Cut {
    Line line;
    Interval chord;
    std::array<std::int32_t, 2> sides;  // Left and right: a cut, or the complement of a cell.
  };

  std::int32_t divide(const clearance::ClearanceMesh& clearance, const scene::Areas& areas,
                      std::int32_t triangle, std::span<const Vec2> outline, std::span<const Border> borders);
  void add_contacts(std::array<std::int32_t, 2> nodes, Vec2 from, Vec2 to,
                    std::vector<Contact>& contacts) const;

  std::vector<Cell> cells_;
  std::vector<Cut> cuts_;
  std::vector<std::int32_t> roots_;
};

}  // namespace voxway
