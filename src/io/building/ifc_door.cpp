// A door faces the way that most of its upright area does. A part of it is frame if it keeps to the sides and
// the head of the opening. All else is leaf, glass or handle, and is left out.
#include "io/building/ifc_door.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <numbers>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/union_find.hpp"
#include "geometry/polygon.hpp"

namespace voxway {
namespace {

/// No side of a frame reaches further into the opening.
constexpr double widest_jamb = 0.15;

/// The level direction of the most area, and the mean offset of that area along it.
std::optional<std::pair<Point, double>> facing_of(std::span<const Solid> solids) {
  struct Sum {
    double area = 0;
    Point normal;
    Point moment;
  };
  std::map<long, Sum> sums;  // By degree.
  double lying = 0;
  for (const Solid& solid : solids) {
    for (const auto& [a, b, c] : solid) {
      const Point normal = cross(b - a, c - a);
      const double area = norm(normal);
      if (std::abs(normal.z) > 0.1 * area) {
        lying += area;
        continue;
      }
      Sum& sum = sums[(std::lround(std::atan2(normal.y, normal.x) * 180 / std::numbers::pi) + 360) % 180];
      sum.normal = sum.normal + normal * (dot(normal, sum.normal) < 0 ? -1 : 1);
      sum.moment = sum.moment + (a + b + c) * (area / 3);
      sum.area += area;
    }
  }
  const auto most = std::max_element(
      sums.begin(), sums.end(), [](const auto& a, const auto& b) { return a.second.area < b.second.area; });
  if (most == sums.end() || most->second.area < lying / 4) return {};
  const Sum& sum = most->second;
  const Point normal = Point{sum.normal.x, sum.normal.y, 0} * (1 / std::hypot(sum.normal.x, sum.normal.y));
  return std::pair(normal, dot(sum.moment, normal) / sum.area);
}

/// Triangles that share a corner are one part.
void add_connected_parts(const Solid& solid, std::vector<Solid>& parts) {
  UnionFind sets(solid.size());
  std::map<std::array<long long, 3>, std::uint32_t> first_at;
  for (std::uint32_t i = 0; i < solid.size(); ++i) {
    for (const Point p : solid[i])
      sets.join(
          i,
          first_at.try_emplace({std::llround(p.x * 1e4), std::llround(p.y * 1e4), std::llround(p.z * 1e4)}, i)
              .first->second);
  }
  std::map<std::uint32_t, Solid> found;
  for (std::uint32_t i = 0; i < solid.size(); ++i) found[sets.leader_of(i)].push_back(solid[i]);
  for (auto& entry : found) parts.push_back(std::move(entry.second));
}

/// A door as seen from the front: x runs along it, and z up.
class Elevation {
 public:
  explicit Elevation(Point along) : along_(along) {}

  [[nodiscard]] Vec2 of(Point point) const { return {dot(point, along_), point.z}; }

  void add_bounds(const Solid& solid, Interval& across, Interval& heights) const {
    for (const auto& corners : solid) {
      for (const Point corner : corners) {
        across.add(of(corner).x);
        heights.add(corner.z);
      }
    }
  }

  /// The stretch of each triangle that a line cuts: a level one at this `z`, or an upright one at this `x`.
  [[nodiscard]] std::vector<Interval> section(const Solid& solid, double Vec2::* fixed, double at) const {
    const auto free = fixed == &Vec2::x ? &Vec2::z : &Vec2::x;
    std::vector<Interval> stretches;
    for (const auto& corners : solid) {
      Interval stretch;
      for (std::size_t i = 0; i < 3; ++i) {
        const Vec2 a = of(corners[i]), b = of(corners[(i + 1) % 3]);
        if ((a.*fixed < at) != (b.*fixed < at))
          stretch.add(std::lerp(a.*free, b.*free, (at - a.*fixed) / (b.*fixed - a.*fixed)));
      }
      if (!stretch.empty()) stretches.push_back(stretch);
    }
    return stretches;
  }

 private:
  Point along_;
};

bool is_frame(const Solid& part, const Elevation& view, Interval across, Interval heights) {
  const double height = heights.high - heights.low;
  Interval own_across;
  Interval own_heights;
  view.add_bounds(part, own_across, own_heights);
  if (own_heights.low > heights.high - 2 * widest_jamb)
    return own_across.high - own_across.low > (across.high - across.low) / 2;
  if (own_heights.high - own_heights.low < 0.7 * height) return false;
  for (const double share : {0.04, 0.3, 0.5, 0.7}) {
    for (const Interval stretch : view.section(part, &Vec2::z, heights.low + share * height)) {
      if (stretch.high > across.low + widest_jamb && stretch.low < across.high - widest_jamb) return false;
    }
  }
  return true;
}

}  // namespace

std::optional<MeasuredDoor> measure_door(std::span<const Solid> solids, const Solid& opening) {
  const auto facing = facing_of(solids.empty() ? std::span(&opening, 1) : solids);
  if (!facing) return {};
  const auto [normal, offset] = *facing;
  const Point along = {-normal.y, normal.x, 0};
  const Elevation view(along);
  Interval across;
  Interval heights;
  for (const Solid& solid : solids) view.add_bounds(solid, across, heights);
  if (!opening.empty()) {
    Interval hole_across;
    Interval hole_heights;
    view.add_bounds(opening, hole_across, hole_heights);
    // A leaf hangs a little clear of its opening. One opening may also hold much more than this door.
    const auto within_hole = [&](Interval own, Interval hole) {
      if (solids.empty()) return hole;
      return Interval{own.low > hole.low + widest_jamb ? own.low : hole.low,
                      own.high < hole.high - widest_jamb ? own.high : hole.high};
    };
    across = within_hole(across, hole_across);
    heights = within_hole(heights, hole_heights);
  }

  std::vector<Solid> parts;
  for (const Solid& solid : solids) add_connected_parts(solid, parts);
  MeasuredDoor measured;
  for (const Solid& part : parts) {
    if (is_frame(part, view, across, heights))
      measured.frame.insert(measured.frame.end(), part.begin(), part.end());
  }
  const Vec2 middle = {(across.low + across.high) / 2, (heights.low + heights.high) / 2};
  for (const Interval jamb : view.section(measured.frame, &Vec2::z, middle.z)) {
    if (jamb.high < middle.x) across.low = std::max(across.low, jamb.high);
    if (jamb.low > middle.x) across.high = std::min(across.high, jamb.low);
  }
  for (const Interval head : view.section(measured.frame, &Vec2::x, middle.x)) {
    if (head.low > middle.z) heights.high = std::min(heights.high, head.low);
  }
  measured.door = {
      .id = {},
      .name = {},
      .at = along * ((across.low + across.high) / 2) + normal * offset + Point{0, 0, heights.low},
      .along = along,
      .width = std::max(across.high - across.low, 0.0),
      .height = std::max(heights.high - heights.low, 0.0)};
  return measured;
}

}  // namespace voxway
