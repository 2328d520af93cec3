// Conservative rasterisation: the squares of a lattice that a convex polygon touches, row by row.
#pragma once

#include <algorithm>
#include <span>

#include "geometry/polygon.hpp"

namespace voxway {

/// The range of x over the part of a convex polygon with z from `low` to `high`.
inline Interval row_extent(std::span<const Vec2> polygon, double low, double high) {
  Interval extent;
  Vec2 a = polygon.back();
  for (const Vec2 b : polygon) {
    if (b.z >= low && b.z <= high) extent.add(b.x);
    for (const double z : {low, high}) {
      if ((a.z < z) != (b.z < z)) extent.add(a.x + (b.x - a.x) * ((z - a.z) / (b.z - a.z)));
    }
    a = b;
  }
  return extent;
}

/// Calls `visit(x, z)` for each square of a lattice that is within `pad` of a convex polygon, and for few
/// others. `columns` and `rows` each have `index(coordinate)`, and `rows` has `start(index)`.
template <class Lattice, class Visit>
void for_each_square(std::span<const Vec2> polygon, double pad, const Lattice& columns, const Lattice& rows,
                     Visit visit) {
  Interval xs;
  Interval zs;
  for (const Vec2 corner : polygon) {
    xs.add(corner.x);
    zs.add(corner.z);
  }
  const int first_column = columns.index(xs.low - pad);
  const int last_column = columns.index(xs.high + pad);
  const int first_row = rows.index(zs.low - pad);
  const int last_row = rows.index(zs.high + pad);
  const bool small = last_column - first_column < 2 || last_row - first_row < 2;
  for (int z = first_row; z <= last_row; ++z) {
    int first = first_column;
    int last = last_column;
    if (!small) {
      const Interval row = row_extent(polygon, z == first_row ? -infinity : rows.start(z) - pad,
                                      z == last_row ? infinity : rows.start(z + 1) + pad);
      if (row.empty()) continue;
      first = columns.index(row.low - pad);
      last = columns.index(row.high + pad);
    }
    for (int x = first; x <= last; ++x) visit(x, z);
  }
}

}  // namespace voxway
