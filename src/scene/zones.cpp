#include "scene/zones.hpp"

#include <algorithm>
#include <utility>

namespace voxway {

Box zone_extent(const Box& zone) {
  constexpr double slack = 0.01;
  constexpr double least_width = 0.004;
  return {{zone.min.x, zone.min.y - slack, zone.min.z},
          {std::max(zone.max.x, zone.min.x + least_width), std::max(zone.max.y - slack, zone.min.y + slack),
           std::max(zone.max.z, zone.min.z + least_width)}};
}

Interval CostZone::inside(Point from, Point to) const {
  Interval shares = {0, 1};
  for (const auto axis : {&Point::y, &Point::x, &Point::z}) {
    const double a = from.*axis;
    const double b = to.*axis;
    if (std::max(a, b) < box.min.*axis || std::min(a, b) > box.max.*axis) return {};
    if (a == b) continue;
    const auto [low, high] = std::minmax({(box.min.*axis - a) / (b - a), (box.max.*axis - a) / (b - a)});
    shares = {std::max(shares.low, low), std::min(shares.high, high)};
  }
  return shares;
}

double weighted_length(std::span<const CostZone> zones, Point from, Point to) {
  thread_local std::vector<std::pair<double, double>>
      changes;  // Where the weight changes, and by what factor.
  changes.clear();
  for (const CostZone& zone : zones) {
    if (const Interval shares = zone.inside(from, to); shares.high > shares.low) {
      changes.emplace_back(shares.low, zone.cost);
      changes.emplace_back(shares.high, 1 / zone.cost);
    }
  }
  if (changes.size() > 2) std::sort(changes.begin(), changes.end());
  double total = 0;
  double reached = 0;
  double weight = 1;
  for (const auto& [share, factor] : changes) {
    total += (share - reached) * weight;
    reached = share;
    weight *= factor;
  }
  return (total + 1 - reached) * distance(from, to);
}

double weighted_length(std::span<const CostZone> zones, std::span<const Point> line) {
  double total = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    total += zones.empty() ? distance(line[i - 1], line[i]) : weighted_length(zones, line[i - 1], line[i]);
  }
  return total;
}

}  // namespace voxway
