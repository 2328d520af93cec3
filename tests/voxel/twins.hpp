// The plain twin of each kernel: its definition, cell by cell.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <tuple>
#include <vector>

#include "voxway/voxel.hpp"

namespace voxway::twin {

template <class Visit>
void for_each_cell(Size size, const Visit& visit) {
  for (int z = 0; z < size.z; ++z) {
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) visit(Cell{x, y, z});
    }
  }
}

template <class IsSolid>
BitGrid grid_of(Size size, const IsSolid& is_solid) {
  BitGrid grid(size);
  for_each_cell(size, [&](Cell c) { grid.set(c, is_solid(c)); });
  return grid;
}

inline BitGrid life_step(const BitGrid& cells, const std::set<int>& birth, const std::set<int>& survival,
                         int neighbours, Border border) {
  const Neighbourhood around(cells.size(), neighbours);
  return grid_of(cells.size(), [&](Cell c) {
    int count = 0;
    for (const Cell offset : around.offsets()) count += cells.at(c + offset, border);
    return (cells[c] ? survival : birth).contains(count);
  });
}

/// A cell, the way that its face looks, and its material.
using Face = std::tuple<Index, int, int>;

inline Face face(Size size, Cell c, Cell normal, int material) {
  return {size.index(c), normal.x + 2 * normal.y + 3 * normal.z, material};
}

inline std::vector<Face> faces(const BitGrid& solid, const Grid3D<std::uint8_t>& materials, Border border,
                               const Chunk& chunk) {
  const Neighbourhood sides(solid.size(), 6);
  std::vector<Face> found;
  for_each_cell(solid.size(), [&](Cell c) {
    if (!solid[c] || !chunk.size.contains(c - chunk.first)) return;
    for (const Cell normal : sides.offsets()) {
      if (!solid.at(c + normal, border))
        found.push_back(face(solid.size(), c, normal, materials.empty() ? 1 : materials[c]));
    }
  });
  std::ranges::sort(found);
  return found;
}

/// The distance to the nearest cell that is `target`. Tries every cell along each axis in turn.
inline Grid3D<double> distances(const BitGrid& solid, const DistanceOptions& options, bool target = true) {
  const Size size = solid.size();
  const bool outside_counts = options.border == (target ? Border::fill : Border::ignore);
  Grid3D<double> field(size, std::numeric_limits<double>::infinity());
  for_each_cell(size, [&](Cell c) { field[c] = solid[c] == target ? 0 : field[c]; });
  for (const auto& [axis, side, spacing] : {std::tuple{&Cell::x, size.x, options.spacing.x},
                                            {&Cell::y, size.y, options.spacing.y},
                                            {&Cell::z, size.z, options.spacing.z}}) {
    const Grid3D<double> before = field;
    for (Index i = 0; i < size.count(); ++i) {
      const Cell c = size.cell(i);
      Cell other = c;
      for (other.*axis = -1; other.*axis <= side; ++(other.*axis)) {
        if (!size.contains(other) && (!outside_counts || (size.z == 1 && axis == &Cell::z))) continue;
        const int gap = std::abs(other.*axis - c.*axis);
        const double length = spacing * (options.border == Border::wrap ? std::min(gap, side - gap) : gap);
        field[i] = std::min(field[i], (size.contains(other) ? before[other] : 0) + length * length);
      }
    }
  }
  for (double& value : field.values()) value = std::sqrt(value);
  return field;
}

inline Components components(const BitGrid& solid, int neighbours) {
  const Neighbourhood around(solid.size(), neighbours);
  Components result = {Grid3D<std::uint32_t>(solid.size())};
  for_each_cell(solid.size(), [&](Cell seed) {
    if (!solid[seed] || result.labels[seed] != 0) return;
    result.labels[seed] = ++result.count;
    for (std::vector<Cell> open = {seed}; !open.empty();) {
      const Cell c = open.back();
      open.pop_back();
      for (const Cell offset : around.offsets()) {
        if (!solid.at(c + offset) || result.labels[c + offset] != 0) continue;
        result.labels[c + offset] = result.count;
        open.push_back(c + offset);
      }
    }
  });
  return result;
}

}  // namespace voxway::twin
