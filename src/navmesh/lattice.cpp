#include "navmesh/lattice.hpp"

#include <algorithm>
#include <cmath>

namespace voxway::navmesh {

double lattice_work(const NavMesh& navmesh, const Lattice& lattice) {
  std::vector<std::int32_t> polygons;
  navmesh.polygons_near(lattice.within, polygons);
  double area = 0;
  double depth = 0;
  for (const std::int32_t polygon : polygons) {
    const auto corners = part_within(navmesh.corners_of(polygon), lattice.within);
    if (corners.empty()) continue;
    Interval rows;
    for (const Vec2 corner : corners) rows.add(corner.z);
    area += area_of(corners);
    depth += rows.high - rows.low;
  }
  return std::max(area / lattice.spacing, depth) / lattice.spacing;
}

void add_positions(const NavMesh& navmesh, const Lattice& lattice, std::vector<Position>& positions) {
  const double spacing = lattice.spacing;
  const Vec2 origin = lattice.origin;
  const auto first = [&](double at, double from) {
    return std::int64_t(std::ceil((at - from) / spacing - 0.5));
  };
  std::vector<std::int32_t> polygons;
  navmesh.polygons_near(lattice.within, polygons);
  for (const std::int32_t polygon : polygons) {
    const auto corners = part_within(navmesh.corners_of(polygon), lattice.within);
    if (corners.empty()) continue;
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
}

}  // namespace voxway::navmesh
