// Triangles to cells. Each triangle is cut into slices and then into rows, where what is left of it covers
// one run of cells.
#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "base/parallel.hpp"
#include "geometry/vector.hpp"
#include "voxel/rows.hpp"
#include "voxway/voxel.hpp"

namespace voxway {
namespace voxel {
namespace {

using Triangle = std::array<Point, 3>;
using Coordinate = double Point::*;

/// A vertex this near to a cell's side, in cells, is on it. Most models hold their coordinates as floats.
constexpr double snap = 1e-3;
constexpr double most_cells = 2147483648.0;
constexpr int slices_per_task = 16;

/// A triangle, less what up to four planes have cut off.
struct Polygon {
  std::array<Point, 12> corners;
  int count = 0;
};

/// The part where `sign * (coordinate - limit)` is at least 0.
Polygon cut(const Polygon& polygon, Coordinate axis, double limit, double sign) {
  Polygon kept;
  const auto keep = [&](Point p) {
    if (kept.count < static_cast<int>(kept.corners.size())) kept.corners[kept.count++] = p;
  };
  for (int i = 0; i < polygon.count; ++i) {
    const Point a = polygon.corners[i], b = polygon.corners[(i + 1) % polygon.count];
    const double side_a = sign * (a.*axis - limit), side_b = sign * (b.*axis - limit);
    if (side_a >= 0) keep(a);
    if (side_a * side_b < 0) keep(a + (b - a) * (side_a / (side_a - side_b)));
  }
  return kept;
}

Polygon in_layer(const Polygon& polygon, Coordinate axis, int layer) {
  return cut(cut(polygon, axis, layer, 1), axis, layer + 1, -1);
}

/// The first and last layers that a polygon enters. To touch a layer is not to enter it.
std::array<int, 2> layers(const Polygon& polygon, Coordinate axis, int side) {
  constexpr double rounding = 1e-9;
  if (polygon.count == 0) return {0, -1};
  double low = polygon.corners[0].*axis, high = low;
  for (int i = 1; i < polygon.count; ++i) {
    low = std::min(low, polygon.corners[i].*axis);
    high = std::max(high, polygon.corners[i].*axis);
  }
  const int first = std::clamp(static_cast<int>(low + rounding), 0, side - 1);
  return {first, std::clamp(static_cast<int>(high - rounding), first, side - 1)};
}

double snapped(double cells) {
  return std::abs(cells - std::round(cells)) < snap ? std::round(cells) : cells;
}

/// A triangle in cells. One that lies between two layers is moved into the one behind it.
Polygon in_cells(Triangle triangle, const Frame& frame, Size size) {
  for (Point& p : triangle) {
    const Point cells = (p - frame.origin) * (1 / frame.spacing.x);
    p = {snapped(cells.x), snapped(cells.y), snapped(cells.z)};
  }
  auto& [a, b, c] = triangle;
  const Point normal = cross(b - a, c - a);
  for (const auto& [axis, side] : {std::pair{&Point::x, size.x}, {&Point::y, size.y}, {&Point::z, size.z}}) {
    const double at = a.*axis;
    if (at != std::round(at) || b.*axis != at || c.*axis != at) continue;
    a.*axis = b.*axis = c.*axis = std::clamp(normal.*axis > 0 ? at - 0.5 : at + 0.5, 0.5, side - 0.5);
  }
  return {{a, b, c}, 3};
}

void rasterise(const Polygon& triangle, int first_z, int end_z, BitGrid& solid) {
  const Size size = solid.size();
  const auto [low_z, high_z] = layers(triangle, &Point::z, size.z);
  for (int z = std::max(low_z, first_z); z <= high_z && z < end_z; ++z) {
    const Polygon in_slice = in_layer(triangle, &Point::z, z);
    const auto [low_y, high_y] = layers(in_slice, &Point::y, size.y);
    for (int y = low_y; y <= high_y; ++y) {
      const auto [low_x, high_x] = layers(in_layer(in_slice, &Point::y, y), &Point::x, size.x);
      Word* const row = solid.row(y, z).data();
      for_each_word(low_x, high_x + 1, [&](int w, Word mask) { row[w] |= mask; });
    }
  }
}

/// An empty grid that just covers the triangles.
Voxelized cover(std::span<const Point> vertices, std::span<const std::array<std::uint32_t, 3>> triangles,
                double cell) {
  constexpr double far = std::numeric_limits<double>::infinity();
  Point low = {far, far, far}, high = low * -1;
  for (const auto& triangle : triangles) {
    for (const std::uint32_t corner : triangle) {
      if (corner >= vertices.size() || !is_finite(vertices[corner])) {
        throw Error("vertex " + std::to_string(corner) +
                    " of a triangle is missing or not finite; repair the model");
      }
      low = lowest(low, vertices[corner]);
      high = highest(high, vertices[corner]);
    }
  }
  const Point extent = (high - low) * (1 / cell);
  const Point sides = highest(
      {1, 1, 1}, {std::ceil(snapped(extent.x)), std::ceil(snapped(extent.y)), std::ceil(snapped(extent.z))});
  if (!is_finite(extent) || sides.x * sides.y * sides.z > most_cells ||
      std::max({sides.x, sides.y, sides.z}) > Size::max_side) {
    throw Error("the model would take more than 2^31 cells; use a larger cell, or check its unit",
                Error::Code::too_large);
  }
  return {BitGrid({static_cast<int>(sides.x), static_cast<int>(sides.y), static_cast<int>(sides.z)}),
          {low, {cell, cell, cell}}};
}

/// Sets the free cells from which no straight steps lead to the edge of the grid.
void fill_enclosed(BitGrid& solid) {
  const Size size = solid.size();
  const Components spaces = components(invert(solid), 6);
  const Size interior = {std::max(size.x - 2, 0), std::max(size.y - 2, 0), std::max(size.z - 2, 0)};
  const auto for_each_cell = [&](const auto& visit) {
    for (int z = 0; z < size.z; ++z) {
      for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) visit(Cell{x, y, z});
      }
    }
  };
  std::vector<bool> is_open(std::size_t{spaces.count} + 1);
  for_each_cell([&](Cell c) {
    if (!interior.contains(c - Cell{1, 1, 1})) is_open[spaces.labels[c]] = true;
  });
  for_each_cell([&](Cell c) {
    if (!is_open[spaces.labels[c]]) solid.set(c);
  });
}

}  // namespace
}  // namespace voxel

Voxelized voxelize(std::span<const Point> vertices, std::span<const std::array<std::uint32_t, 3>> triangles,
                   const VoxelizeOptions& options) {
  if (!(options.cell > 0 && std::isfinite(options.cell)))
    throw Error("cell must be a length above 0, such as 0.1");
  if (triangles.empty()) throw Error("the model has no triangles to voxelize");
  Voxelized result = voxel::cover(vertices, triangles, options.cell);
  const Size size = result.solid.size();
  const auto in_cells = [&](std::size_t i) {
    const auto [a, b, c] = triangles[i];
    return voxel::in_cells({vertices[a], vertices[b], vertices[c]}, result.frame, size);
  };

  // Each task owns some slices, so no two write to the same word.
  std::vector<std::vector<std::size_t>> tasks((size.z - 1) / voxel::slices_per_task + 1);
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const auto [first, last] = voxel::layers(in_cells(i), &Point::z, size.z);
    for (int task = first / voxel::slices_per_task; task <= last / voxel::slices_per_task; ++task)
      tasks[task].push_back(i);
  }
  parallel_for(tasks.size(), [&](std::size_t task) {
    const int first = static_cast<int>(task) * voxel::slices_per_task;
    for (const std::size_t i : tasks[task])
      voxel::rasterise(in_cells(i), first, first + voxel::slices_per_task, result.solid);
  });
  if (options.fill) voxel::fill_enclosed(result.solid);
  return result;
}

}  // namespace voxway
