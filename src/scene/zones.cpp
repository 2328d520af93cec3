#include "scene/zones.hpp"

#include <algorithm>
#include <utility>

namespace voxway {

namespace {

/// Feet this far under a zone are in it, as a route's heights are only near to the floor's.
constexpr double zone_slack = 0.01;

}  // namespace

Box zone_extent(const Box& zone) {
  constexpr double slack = zone_slack;
  constexpr double least_width = 0.004;
  return {{zone.min.x, zone.min.y - slack, zone.min.z},
          {std::max(zone.max.x, zone.min.x + least_width), std::max(zone.max.y - slack, zone.min.y + slack),
           std::max(zone.max.z, zone.min.z + least_width)}};
}

CostZone CostZone::on_floor(std::span<const Vec2> outline, const Plane& floor, double depth, double cost,
                            std::uint32_t area) {
  CostZone zone = {Box::none(), cost, {outline.begin(), outline.end()}, floor, depth + zone_slack, area};
  if (area_of(outline) < 0) std::reverse(zone.outline.begin(), zone.outline.end());
  for (const Vec2 corner : outline) {
    for (const double lift : {-zone_slack, zone.depth})
      zone.box = zone.box.with({corner.x, floor.at(corner) + lift, corner.z});
  }
  return zone;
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
  if (outline.empty()) return shares;
  shares = shares_inside(outline, plan(from), plan(to));
  const double a = from.y - floor.at(plan(from));
  const double b = to.y - floor.at(plan(to));
  if (std::max(a, b) < -zone_slack || std::min(a, b) > depth) return {};
  if (a == b) return shares;
  const auto [low, high] = std::minmax({(-zone_slack - a) / (b - a), (depth - a) / (b - a)});
  return {std::max(shares.low, low), std::min(shares.high, high)};
}

double weighted_length(std::span<const CostZone> zones, Point from, Point to) {
  struct Change {
    double share;
    const CostZone* zone;
    bool enters;
  };
  thread_local std::vector<Change> changes;
  thread_local std::vector<const CostZone*> within;
  changes.clear();
  within.clear();
  for (const CostZone& zone : zones) {
    if (const Interval shares = zone.inside(from, to); shares.high > shares.low) {
      changes.push_back({shares.low, &zone, true});
      changes.push_back({shares.high, &zone, false});
    }
  }
  std::sort(changes.begin(), changes.end(),
            [](const Change& a, const Change& b) { return a.share < b.share; });
  double total = 0;
  double reached = 0;
  double weight = 1;
  for (const Change& change : changes) {
    total += (change.share - reached) * weight;
    reached = change.share;
    const CostZone& zone = *change.zone;
    if (!change.enters) within.erase(std::find(within.begin(), within.end(), &zone));
    const auto is_same_area = [&](const CostZone* other) { return other->area == zone.area; };
    if (zone.area == CostZone::alone || std::none_of(within.begin(), within.end(), is_same_area))
      weight = change.enters ? weight * zone.cost : weight / zone.cost;
    if (change.enters) within.push_back(&zone);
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
