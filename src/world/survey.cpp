#include "world/survey.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/sort_stably.hpp"

namespace voxway {

double floor_area(const clearance::ClearanceMesh& clearance) {
  double area = 0;
  for (const auto& tile : clearance.tiles()) {
    for (const clearance::Facet& facet : tile->facets) area += area_of(tile->corners_of(facet));
  }
  return area;
}

std::vector<double> find_storeys(const clearance::ClearanceMesh& clearance) {
  constexpr double least_apart = 2;
  constexpr double least_share = 0.02;  // Of the largest storey's area.
  constexpr double least_area = 3;
  // A scanned floor is never quite level.
  constexpr double steepest = 0.04;
  constexpr double scanned_layer = 0.05;
  std::map<long long, double> area_by_millimetre;
  double lowest = infinity;
  for (const auto& tile : clearance.tiles()) {
    for (const clearance::Facet& facet : tile->facets) {
      lowest = std::min<double>(lowest, facet.heights.low);
      if (norm(facet.plane.gradient) > steepest) continue;
      const auto corners = tile->corners_of(facet);
      const double height = facet.plane.at(centre_of(corners));
      const double rounded =
          facet.plane.level() ? height : std::round(height / scanned_layer) * scanned_layer;
      area_by_millimetre[std::llround(rounded * 1000)] += area_of(corners);
    }
  }
  std::vector<std::pair<double, double>> levels;
  levels.reserve(area_by_millimetre.size());
  for (const auto& [millimetres, area] : area_by_millimetre)
    levels.emplace_back(area, double(millimetres) / 1000);
  sort_stably(levels.rbegin(), levels.rend());
  std::vector<double> storeys;
  for (const auto& level : levels) {
    if (!storeys.empty() && level.first < std::max(least_area, least_share * levels[0].first)) break;
    const auto near = [&](double storey) { return std::abs(storey - level.second) < least_apart; };
    if (std::none_of(storeys.begin(), storeys.end(), near)) storeys.push_back(level.second);
  }
  if (storeys.empty() && lowest < infinity) storeys.push_back(lowest);
  sort_stably(storeys.begin(), storeys.end());
  return storeys;
}

double lattice_work(const navmesh::NavMesh& navmesh, double spacing) {
  double area = 0;
  double depth = 0;
  for (std::int32_t polygon = 0; polygon < navmesh.polygon_count(); ++polygon) {
    Interval rows;
    for (const Vec2 corner : navmesh.corners_of(polygon)) rows.add(corner.z);
    area += area_of(navmesh.corners_of(polygon));
    depth += rows.high - rows.low;
  }
  return std::max(area / spacing, depth) / spacing;
}

std::vector<navmesh::Position> lattice_positions(const navmesh::NavMesh& navmesh, Vec2 origin,
                                                 double spacing) {
  const auto first = [&](double at, double from) {
    return std::int64_t(std::ceil((at - from) / spacing - 0.5));
  };
  std::vector<navmesh::Position> positions;
  for (std::int32_t polygon = 0; polygon < navmesh.polygon_count(); ++polygon) {
    const auto corners = navmesh.corners_of(polygon);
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

}  // namespace voxway
