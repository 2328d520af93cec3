#include "world/survey.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/parallel.hpp"

namespace voxway {
namespace {

/// The ranges of x in which a tile may have floor at this z, by their starts. A large tile may be all but
/// empty, as where a road crosses it.
std::vector<std::pair<double, double>> floor_in_row(const clearance::Tile& tile, double z) {
  if (tile.key.level == 0) return {{-infinity, infinity}};
  std::vector<std::pair<double, double>> ranges;
  for (const clearance::Facet& facet : tile.facets) {
    const Interval row = row_extent(tile.corners_of(facet), z - index_padding, z + index_padding);
    if (!row.empty()) ranges.emplace_back(row.low - index_padding, row.high + index_padding);
  }
  std::sort(ranges.begin(), ranges.end());
  return ranges;
}

/// Adds the standing places under and over a point.
void add_standing(const PathQuery& query, Vec2 at, std::vector<clearance::FloorPoint>& locations) {
  const clearance::ClearanceMesh& clearance = query.clearance();
  const auto here = std::ptrdiff_t(locations.size());
  clearance.for_each_floor(at, [&](const clearance::FacetRef& ref) {
    // A point on the side of a facet is in its neighbour too.
    const auto same = [&](const clearance::FloorPoint& location) {
      return std::abs(location.height() - ref.facet->plane.at(at)) < clearance.profile().height / 2;
    };
    if (std::any_of(locations.begin() + here, locations.end(), same)) return;
    const auto location = location_on(clearance, ref, at);
    if (location &&
        nearest_wall(clearance, location->triangle, at, at, query.radius() - width_slack).edge < 0)
      locations.push_back(*location);
  });
}

}  // namespace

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
  std::sort(levels.rbegin(), levels.rend());
  std::vector<double> storeys;
  for (const auto& level : levels) {
    if (!storeys.empty() && level.first < std::max(least_area, least_share * levels[0].first)) break;
    const auto near = [&](double storey) { return std::abs(storey - level.second) < least_apart; };
    if (std::none_of(storeys.begin(), storeys.end(), near)) storeys.push_back(level.second);
  }
  if (storeys.empty() && lowest < infinity) storeys.push_back(lowest);
  std::sort(storeys.begin(), storeys.end());
  return storeys;
}

double lattice_area(const clearance::ClearanceMesh& clearance) {
  constexpr double empty_points_to_a_sample = 8;  // In what they cost.
  double rows = 0;
  for (const auto& tile : clearance.tiles()) rows += clearance.tiling().side(tile->key);
  return std::max(floor_area(clearance), rows * clearance.tiling().size / empty_points_to_a_sample);
}

std::vector<clearance::FloorPoint> lattice_locations(const PathQuery& query, Vec2 origin, double spacing) {
  const clearance::ClearanceMesh& clearance = query.clearance();
  std::vector<std::vector<clearance::FloorPoint>> by_tile(clearance.tiles().size());
  parallel_for(by_tile.size(), [&](std::size_t i) {
    const clearance::Tile& tile = *clearance.tiles()[i];
    const auto first = [&](double at, double from) {
      return std::int64_t(std::ceil((at - from) / spacing - 0.5));
    };
    const Vec2 low = clearance.tiling().low(tile.key);
    const Vec2 high = clearance.tiling().high(tile.key);
    for (std::int64_t z = first(low.z, origin.z); z < first(high.z, origin.z); ++z) {
      std::int64_t x = first(low.x, origin.x);
      for (const auto& [from, to] : floor_in_row(tile, origin.z + (double(z) + 0.5) * spacing)) {
        const std::int64_t end = first(std::min(to, high.x), origin.x);
        for (x = std::max(x, first(std::max(from, low.x), origin.x)); x < end; ++x)
          add_standing(query, origin + Vec2{double(x) + 0.5, double(z) + 0.5} * spacing, by_tile[i]);
      }
    }
  });
  std::vector<clearance::FloorPoint> locations;
  for (const auto& tile : by_tile) locations.insert(locations.end(), tile.begin(), tile.end());
  return locations;
}

}  // namespace voxway
