// A part of a door is frame if it keeps to the sides and the head of the opening, and to the depth of the
// wall. All else is leaf, glass or handle, and is left out.
#include "site/building/door_shape.hpp"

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

namespace voxway::site {
namespace {

using Solid = Bim::Solid;

/// No side of a frame reaches further into the opening.
constexpr double widest_jamb = 0.15;

double size_of(Interval interval) { return interval.high - interval.low; }
double mean_of(Interval interval) { return (interval.low + interval.high) / 2; }

Interval extent_of(std::span<const Solid> solids, Point way) {
  Interval extent;
  for (const Solid& solid : solids) {
    for (const auto& corners : solid) {
      for (const Point corner : corners) extent.add(dot(corner, way));
    }
  }
  return extent;
}

/// The level direction that the most area faces. Nothing for what lies flat.
std::optional<Point> facing_of(std::span<const Solid> solids) {
  std::map<long, Point> sums;  // Of the faces' normals, by degree.
  double lying = 0;
  for (const Solid& solid : solids) {
    for (const auto& [a, b, c] : solid) {
      const Point normal = cross(b - a, c - a);
      if (std::abs(normal.z) >= 0.1 * norm(normal)) {
        lying += norm(normal);
        continue;
      }
      Point& sum = sums[(std::lround(std::atan2(normal.y, normal.x) * 180 / std::numbers::pi) + 360) % 180];
      sum = sum + Point{normal.x, normal.y, 0} * (dot(normal, sum) < 0 ? -1 : 1);
    }
  }
  const auto most = std::max_element(
      sums.begin(), sums.end(), [](const auto& a, const auto& b) { return norm(a.second) < norm(b.second); });
  if (most == sums.end() || norm(most->second) < lying / 4) return {};
  return most->second * (1 / norm(most->second));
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

/// A connected part of a door, and the box round it.
struct Part {
  const Solid* solid;
  Interval across;
  Interval depth;
  Interval heights;
};

/// Measures a door on the assumption that it faces one way.
class DoorGauge {
 public:
  DoorGauge(const Bim::Door& door, std::span<const Solid> solids, Point normal)
      : normal_(normal), along_{-normal.y, normal.x, 0}, view_(along_), whole_(box_of(solids)) {
    for (const Solid& solid : solids) parts_.push_back(box_of({&solid, 1}));
    if (door.opening.empty()) return;
    const Part hole = box_of({&door.opening, 1});
    // A leaf hangs a little clear of its opening. One opening may also hold much more than this door.
    const auto within_hole = [&](Interval own, Interval other) {
      if (solids.empty()) return other;
      return Interval{own.low > other.low + widest_jamb ? own.low : other.low,
                      own.high < other.high - widest_jamb ? own.high : other.high};
    };
    whole_ = {nullptr, within_hole(whole_.across, hole.across), hole.depth,
              within_hole(whole_.heights, hole.heights)};
  }

  [[nodiscard]] double overall_width() const { return size_of(whole_.across); }

  /// Whether it has a jamb on each side.
  [[nodiscard]] bool is_framed() const {
    const std::vector<Part> frame = frame_parts();
    const Interval clear = between_jambs(joined(frame));
    return clear.low > whole_.across.low && clear.high < whole_.across.high;
  }

  [[nodiscard]] MeasuredDoor measure() const {
    const std::vector<Part> frame = frame_parts();
    MeasuredDoor measured = {{}, joined(frame)};
    const Interval across = between_jambs(measured.frame);
    Interval heights = whole_.heights;
    for (const Interval head : view_.section(measured.frame, &Vec2::x, mean_of(whole_.across))) {
      if (head.low > mean_of(whole_.heights)) heights.high = std::min(heights.high, head.low);
    }
    Door& door = measured.door;
    door.at = along_ * mean_of(across) + normal_ * plane_of(frame) + Point{0, 0, heights.low};
    door.along = along_;
    door.width = std::max(size_of(across), 0.0);
    door.height = std::max(size_of(heights), 0.0);
    return measured;
  }

 private:
  [[nodiscard]] Part box_of(std::span<const Solid> solids) const {
    return {solids.data(), extent_of(solids, along_), extent_of(solids, normal_),
            extent_of(solids, {0, 0, 1})};
  }

  static Solid joined(const std::vector<Part>& parts) {
    Solid all;
    for (const Part& part : parts) all.insert(all.end(), part.solid->begin(), part.solid->end());
    return all;
  }

  [[nodiscard]] Interval between_jambs(const Solid& frame) const {
    Interval across = whole_.across;
    for (const Interval jamb : view_.section(frame, &Vec2::z, mean_of(whole_.heights))) {
      if (jamb.high < mean_of(whole_.across)) across.low = std::max(across.low, jamb.high);
      if (jamb.low > mean_of(whole_.across)) across.high = std::min(across.high, jamb.low);
    }
    return across;
  }

  [[nodiscard]] bool is_at_head(const Part& part) const {
    return part.heights.low > whole_.heights.high - 2 * widest_jamb;
  }
  [[nodiscard]] bool is_wide(const Part& part) const { return size_of(part.across) > overall_width() / 2; }

  [[nodiscard]] bool keeps_to_the_edge(const Part& part) const {
    const auto& [solid, across, depth, heights] = whole_;
    if (is_at_head(part)) return is_wide(part);
    if (size_of(part.heights) < 0.7 * size_of(heights)) return false;
    for (const double share : {0.04, 0.3, 0.5, 0.7}) {
      for (const Interval stretch :
           view_.section(*part.solid, &Vec2::z, heights.low + share * size_of(heights))) {
        if (stretch.high > across.low + widest_jamb && stretch.low < across.high - widest_jamb) return false;
      }
    }
    // A frame may have a sill. What is taller is the bottom rail of a leaf, which may start above a floor's
    // finish.
    constexpr double tallest_sill = 0.08;
    Interval foot;
    for (const Interval stretch : view_.section(*part.solid, &Vec2::x, mean_of(across))) {
      if (stretch.high > mean_of(heights)) continue;
      foot.add(stretch.low);
      foot.add(stretch.high);
    }
    return size_of(foot) <= tallest_sill;
  }

  /// The stiles and the top rail of a panelled leaf are as thick as its bottom rail, and hang as that does.
  [[nodiscard]] bool is_in_panelled_leaf(const Part& part) const {
    constexpr double flush = 0.002, tallest_rail = 0.6;
    return std::any_of(parts_.begin(), parts_.end(), [&](const Part& rail) {
      const bool is_bottom_rail = size_of(rail.across) > 2 * widest_jamb &&
                                  rail.heights.low < whole_.heights.low + 0.2 &&
                                  size_of(rail.heights) > 0.05 && size_of(rail.heights) < tallest_rail;
      const bool hangs_alike = is_at_head(part) ? part.heights.high < whole_.heights.high - flush
                                                : std::abs(part.heights.low - rail.heights.low) < flush;
      return is_bottom_rail && hangs_alike && std::abs(part.depth.low - rail.depth.low) < flush &&
             std::abs(part.depth.high - rail.depth.high) < flush;
    });
  }

  /// A leaf that stands open keeps to one side too, but reaches out beyond the other side, the head or the
  /// wall.
  [[nodiscard]] std::vector<Part> frame_parts() const {
    constexpr double deepest_casing = 0.3;
    std::vector<Part> frame;
    std::array<Interval, 4> reveals = {{{}, {}, {}, whole_.depth}};
    for (const Part& part : parts_) {
      if (!keeps_to_the_edge(part) || is_in_panelled_leaf(part)) continue;
      frame.push_back(part);
      const bool is_left = mean_of(part.across) < mean_of(whole_.across);
      for (std::size_t side = 0; side < 3; ++side) {
        if (!(is_wide(part) ? side == 2 || !is_at_head(part) : side == std::size_t(is_left))) continue;
        reveals[side].add(part.depth.low);
        reveals[side].add(part.depth.high);
      }
    }
    std::erase_if(frame, [&](const Part& part) {
      return !is_wide(part) && std::any_of(reveals.begin(), reveals.end(), [&](Interval reveal) {
        return !reveal.empty() &&
               std::max(reveal.low - part.depth.low, part.depth.high - reveal.high) > deepest_casing;
      });
    });
    return frame;
  }

  /// The middle of the shut leaf, or else of the frame or the opening.
  [[nodiscard]] double plane_of(const std::vector<Part>& frame) const {
    Interval depth;
    for (const Part& part : frame) {
      depth.add(part.depth.low);
      depth.add(part.depth.high);
    }
    double plane = mean_of(frame.empty() ? whole_.depth : depth);
    double largest = overall_width() * size_of(whole_.heights) / 4;
    for (const Part& part : parts_) {
      const double area = size_of(part.across) * size_of(part.heights);
      if (area <= largest || size_of(part.depth) > widest_jamb) continue;
      largest = area;
      plane = mean_of(part.depth);
    }
    return plane;
  }

  Point normal_;
  Point along_;
  Elevation view_;
  Part whole_;
  std::vector<Part> parts_;
};

}  // namespace

bool agrees_with_overall_width(double clear_width, double overall_width) {
  return overall_width <= 0 ||
         (clear_width <= overall_width + 0.05 && clear_width >= overall_width - 2 * widest_jamb - 0.05);
}

std::optional<MeasuredDoor> measure_door(const Bim::Door& door) {
  const auto own = facing_of(door.solids), holes = facing_of({&door.opening, 1});
  if (door.solids.empty() ? !holes : !own) return {};
  std::vector<Solid> parts;
  for (const Solid& solid : door.solids) add_connected_parts(solid, parts);
  // Deep linings and an open leaf face along the wall. So the way that gives the stated width wins, and then
  // one that shows a frame.
  std::optional<DoorGauge> best;
  double least = infinity;
  for (const auto& facing : {own, holes}) {
    if (!facing) continue;
    for (const Point normal : {*facing, Point{-facing->y, facing->x, 0}}) {
      const DoorGauge gauge(door, parts, normal);
      const double off = door.overall_width > 0 ? std::abs(gauge.overall_width() - door.overall_width) : 0;
      const bool is_passable = gauge.overall_width() > 3 * widest_jamb;
      const double doubt =
          (is_passable ? 0 : 10) + (off < 2 * widest_jamb ? off : 1) + (gauge.is_framed() ? 0 : 0.1);
      if (doubt >= least - 0.01) continue;
      least = doubt;
      best = gauge;
    }
  }
  return best ? std::optional(best->measure()) : std::nullopt;
}

}  // namespace voxway::site
