#include "baker/survey.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/sort_stably.hpp"

namespace voxway {

double floor_area(const clearance::ClearanceMesh& clearance, const Box& bounds) {
  double area = 0;
  for (const auto& tile : clearance.tiles()) {
    for (const clearance::Facet& facet : tile->facets)
      area += area_of(part_within(tile->corners_of(facet), bounds));
  }
  return area;
}

std::vector<double> find_storeys(const clearance::ClearanceMesh& clearance) {
  constexpr double least_apart = 2;
  constexpr double least_share = 0.02;  // Of the largest storey's area.
  constexpr double least_area = 3;
  constexpr double most_for_ground = 1000;  // The largest level may be the ground, and counts as no more.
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
  double largest = 0;
  for (const auto& level : levels) {
    if (!storeys.empty() && level.first < std::max(least_area, least_share * largest)) break;
    const auto near = [&](double storey) { return std::abs(storey - level.second) < least_apart; };
    if (std::any_of(storeys.begin(), storeys.end(), near)) continue;
    largest = std::max(largest, storeys.empty() ? std::min(level.first, most_for_ground) : level.first);
    storeys.push_back(level.second);
  }
  if (storeys.empty() && lowest < infinity) storeys.push_back(lowest);
  sort_stably(storeys.begin(), storeys.end());
  return storeys;
}

}  // namespace voxway
