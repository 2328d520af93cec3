#include "navmesh/lattice.hpp"

#include <algorithm>
#include <cmath>

namespace voxway::navmesh {

double lattice_work(const NavMesh& navmesh, double spacing) {
  double area = 0;
  double depth = 0;
  for (std::int32_t polygon = 0; polygon < navmesh.polygon_count(); ++polygon) {
    if (navmesh.corners_of(polygon).empty()) continue;
    Interval rows;
    for (const Vec2 corner : navmesh.corners_of(polygon)) rows.add(corner.z);
    area += area_of(navmesh.corners_of(polygon));
    depth += rows.high - rows.low;
  }
  return std::max(area / spacing, depth) / spacing;
}

std::vector<Position> lattice_positions(const NavMesh& navmesh, Vec2 origin, double spacing) {
  const auto first = [&](double at, double from) {
    return std::int64_t(std::ceil((at - from) / spacing - 0.5));
  };
  std::vector<Position> positions;
  positions.reserve(std::size_t(1.05 * lattice_work(navmesh, spacing)));
  for (std::int32_t polygon = 0; polygon < navmesh.polygon_count(); ++polygon) {
    const auto corners = navmesh.corners_of(polygon);
    if (navmesh.corners_of(polygon).empty()) continue;
    Interval rows;
    for (const Vec2 corner : corners) rows.add(corner.z);
    for (std::int64_t row = first(rows.low, origin.z); row < first(rows.high, origin.z); ++row) {
      // Each side is measured from its lower end, so that a point on it goes to just one of its two polygons.
      const double z = origin.z + (double(row) + 0.5) * spacing;
      Interval extent;
      Vec2 from = corners.back();
      for (const Vec2 to : corners) {
        const auto [low, high] = from.z < to.z ? std::pair(from, to) : std::pair(to, from);
        if (first(low.z, origin.z) <= row && row < first(high.z, origin.z))
          extent.add(low.x + (high.x - low.x) * std::clamp((z - low.z) / (high.z - low.z), 0.0, 1.0));
        from = to;
      }
      for (std::int64_t column = first(extent.low, origin.x); column < first(extent.high, origin.x); ++column)
        positions.push_back(navmesh.position(polygon, {origin.x + (double(column) + 0.5) * spacing, z}));
    }
  }
  return positions;
}

}  // namespace voxway::navmesh
