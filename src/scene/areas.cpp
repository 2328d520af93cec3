#include "scene/areas.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/per_thread.hpp"
#include "base/sort_stably.hpp"
#include "base/sort_unique.hpp"
#include "geometry/convex_hull.hpp"

namespace voxway::scene {
namespace {

double weight_within(std::span<const Area* const> areas) {
  double weight = 1;
  for (std::size_t i = 0; i < areas.size(); ++i) {
    const auto is_same_group = [&](const Area* other) { return other->group == areas[i]->group; };
    if (areas[i]->group == Area::alone || std::none_of(areas.data(), areas.data() + i, is_same_group))
      weight *= areas[i]->cost;
  }
  return weight;
}

Area with_borders(Area area) {
  for (std::size_t i = 0; i < area.outline.size(); ++i)
    area.borders.push_back({area.outline[i], area.outline[(i + 1) % area.outline.size()]});
  return area;
}

}  // namespace

Area Area::of_zone(const Box& zone, double cost) {
  constexpr double least_width = 0.004;
  const Point min = {zone.min.x, zone.min.y - area_slack, zone.min.z};
  const Point max =
      highest(zone.max - Point{0, area_slack, 0}, zone.min + Point{least_width, area_slack, least_width});
  return with_borders(
      {{min, max}, cost, {plan(min), {max.x, min.z}, plan(max), {min.x, max.z}}, {{}, max.y}, max.y - min.y});
}

Area Area::on_floor(std::span<const Vec2> outline, const Plane& floor, Interval heights, double cost,
                    std::uint32_t group) {
  Area area = {Box::none(),
               cost,
               {},
               {floor.gradient, floor.base + heights.high + area_slack},
               heights.high - heights.low + 2 * area_slack,
               group};
  // A very short side of a facet may point any way, and would cut the rest off.
  std::vector<Vec2> corners(outline.begin(), outline.end());
  convex_hull(corners, area.outline);
  for (const Vec2 corner : outline) {
    for (const double under : {0.0, area.depth})
      area.box = area.box.with({corner.x, area.top.at(corner) - under, corner.z});
  }
  return with_borders(std::move(area));
}

Interval Area::inside(Point from, Point to) const {
  if (!box.overlaps({lowest(from, to), highest(from, to)})) return {};
  const Interval shares = shares_inside(outline, plan(from), plan(to));
  const double a = top.at(plan(from)) - from.y;
  const double b = top.at(plan(to)) - to.y;
  if (std::max(a, b) < 0 || std::min(a, b) > depth) return {};
  if (a == b) return shares;
  const auto [low, high] = std::minmax({-a / (b - a), (depth - a) / (b - a)});
  return {std::max(shares.low, low), std::min(shares.high, high)};
}

Areas::Areas(std::vector<Area> areas) : areas_(std::move(areas)) {
  std::vector<PlanIndex::Outline> outlines(areas_.size());
  for (std::size_t i = 0; i < areas_.size(); ++i) {
    bounds_ = bounds_.joined(areas_[i].box);
    outlines[i] = areas_[i].outline;
  }
  index_ = {outlines, 1};
}

std::span<const Area* const> Areas::near(std::span<const Vec2> outline, Interval heights) const {
  VOXWAY_PER_THREAD(found, std::vector<const Area*>);
  found.clear();
  Box box = Box::none();
  for (const Vec2 at : outline) box = box.with({at.x, heights.low, at.z}).with({at.x, heights.high, at.z});
  if (!bounds_.overlaps(box)) return found;
  index_.near(outline, 0, [&](std::span<const std::uint32_t> bucket) {
    for (const std::uint32_t i : bucket) {
      if (areas_[i].box.overlaps(box)) found.push_back(&areas_[i]);
    }
  });
  sort_unique(found);
  return found;
}

double Areas::weight_at(Point feet) const {
  VOXWAY_PER_THREAD(within, std::vector<const Area*>);
  within.clear();
  for (const std::uint32_t i : index_.at(plan(feet))) {
    if (areas_[i].holds(feet)) within.push_back(&areas_[i]);
  }
  return weight_within(within);
}

namespace {

double mean_weight_in(std::span<const Area* const> areas, Point from, Point to) {
  VOXWAY_PER_THREAD(borders, std::vector<std::pair<double, const Area*>>);  // An area's second one leaves it.
  VOXWAY_PER_THREAD(within, std::vector<const Area*>);
  borders.clear();
  within.clear();
  for (const Area* area : areas) {
    if (const Interval shares = area->inside(from, to); shares.high > shares.low) {
      borders.emplace_back(shares.low, area);
      borders.emplace_back(shares.high, area);
    }
  }
  sort_stably(borders.begin(), borders.end());
  double total = 0;
  double reached = 0;
  for (const auto& [share, area] : borders) {
    total += (share - reached) * weight_within(within);
    reached = share;
    if (std::erase(within, area) == 0) within.push_back(area);
  }
  return total + 1 - reached;
}

}  // namespace

double Areas::mean_weight(Point from, Point to) const {
  constexpr double aside = 0.001;
  const Vec2 side = left_of(unit(plan(to - from))) * aside;
  const auto areas = near(std::array{plan(from) - side, plan(to) - side, plan(to) + side, plan(from) + side},
                          {std::min(from.y, to.y), std::max(from.y, to.y)});
  const auto is_on_line = [&](Vec2 at) { return std::abs(dot(at - plan(from), side)) < aside * aside / 2; };
  const bool follows_border = std::any_of(areas.begin(), areas.end(), [&](const Area* area) {
    return std::any_of(area->borders.begin(), area->borders.end(),
                       [&](const auto& ends) { return is_on_line(ends[0]) && is_on_line(ends[1]); });
  });
  if (!follows_border) return mean_weight_in(areas, from, to);
  const Point shift = {side.x, 0, side.z};
  return std::min(mean_weight_in(areas, from + shift, to + shift),
                  mean_weight_in(areas, from - shift, to - shift));
}

std::optional<double> Areas::even_weight(std::span<const Point> line) const {
  constexpr double aside = 0.002;
  Box box = Box::none();
  for (const Point point : line) box = box.with(point);
  box = box.grown({aside, 0, aside});
  const auto outline = box.outline();
  const auto areas = near(outline, {box.min.y, box.max.y});
  const auto holds_all = [&](const Area* area) {
    const auto holds = [&](Vec2 at) {
      return area->holds({at.x, box.min.y, at.z}) && area->holds({at.x, box.max.y, at.z});
    };
    return std::all_of(outline.begin(), outline.end(), holds);
  };
  return std::all_of(areas.begin(), areas.end(), holds_all) ? std::optional(weight_within(areas))
                                                            : std::nullopt;
}

double Areas::weighted_length(std::span<const Point> line) const {
  if (empty()) return length_of(line);
  if (const auto weight = line.size() > 2 ? even_weight(line) : std::nullopt)
    return *weight * length_of(line);
  double total = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Point a = line[i - 1];
    const Point b = line[i];
    total += (bounds_.overlaps({lowest(a, b), highest(a, b)}) ? mean_weight(a, b) : 1) * distance(a, b);
  }
  return total;
}

}  // namespace voxway::scene
