// What a polygon knows of its floor beyond its outline: heights, headroom and widths.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "geometry/polygon.hpp"

namespace voxway::navmesh {

/// An even flight of stairs is one ramp along its nosings. Its treads are worked out from that.
struct Flight {
  Plane ramp = {};
  double rise = 0;
  std::vector<Plane> treads = {};  ///< Lowest first.

  [[nodiscard]] bool has_tread(const Plane& plane) const {
    return std::find(treads.begin(), treads.end(), plane) != treads.end();
  }
  [[nodiscard]] const Plane* tread_at(Vec2 at) const {
    return &treads[std::size_t(
        std::clamp((ramp.at(at) - treads[0].base) / rise, 0.0, double(treads.size()) - 1))];
  }
};

/// The planes of a floor, as the leaves of a binary space partition in plan. So every point has a height.
struct HeightTree {
  struct Cut {
    Line line;
    std::array<std::int32_t, 2> sides;  ///< Left and right: a cut, or the complement of a plane.
  };

  /// Only slivers that overlap by rounding could need more cuts in a row.
  static constexpr int deepest = 100;
  /// In place of a plane.
  static constexpr std::int32_t on_flight = INT32_MIN;

  std::vector<Cut> cuts = {};
  std::vector<Plane> planes = {};
  Flight flight = {};
  std::int32_t root = ~0;

  [[nodiscard]] const Plane& plane_at(Vec2 at) const { return plane_under(root, at); }

  /// Follows a straight line that comes from `floor`, and calls `enter(share)` each time that changes. A line
  /// that runs along a riser stays on the floor that it came from.
  template <class Enter>
  void follow(Vec2 from, Vec2 along, Interval shares, const Plane*& floor, Enter enter) const {
    // The far sides of the cuts that it has crossed, and where it ends in each.
    std::array<std::int32_t, deepest + 1> nodes;
    std::array<double, deepest + 1> ends;
    for (std::int32_t node = root, count = 0;; node = nodes[count], shares = {shares.high, ends[count]}) {
      while (node >= 0) {
        const Cut& cut = cuts[node];
        const double start = cut.line.distance(from);
        const double rate = dot(cut.line.normal, along);
        const double first = start + rate * shares.low;
        const double last = start + rate * shares.high;
        if (std::abs(first) > plan_tolerance) {
          // Whether it crosses cannot be predicted, so the far side is noted either way.
          const int near = int(first < 0);
          const bool crosses = last * std::copysign(1.0, first) < -plan_tolerance;
          const std::array highs = {shares.high, -start / rate};
          nodes[count] = cut.sides[1 - near];
          ends[count] = shares.high;
          count += int(crosses);
          shares.high = highs[int(crosses)];
          node = cut.sides[near];
        } else if (std::abs(last) > plan_tolerance) {
          node = cut.sides[int(last < 0)];
        } else {
          node = side_along(cut, from + along * ((shares.low + shares.high) / 2), *floor);
        }
      }
      if (node == on_flight) {
        follow_flight(from, along, shares, floor, enter);
      } else {
        step_onto(planes[~node], shares.low, floor, enter);
      }
      if (count-- == 0) return;
    }
  }
  /// Calls `visit(floor, from, to)` for each part of a straight line that is on one plane.
  template <class Visit>
  void for_each_stretch(Vec2 from, Vec2 to, Visit visit) const {
    const Plane* floor = &plane_at(from);
    const Plane* before = floor;
    Vec2 start = from;
    follow(from, to - from, {0, 1}, floor, [&](double share) {
      const Vec2 end = from + (to - from) * share;
      visit(*std::exchange(before, floor), std::exchange(start, end), end);
    });
    visit(*floor, start, to);
  }

 private:
  [[nodiscard]] const Plane& plane_under(std::int32_t node, Vec2 at) const {
    while (node >= 0) node = cuts[node].sides[cuts[node].line.distance(at) < 0 ? 1 : 0];
    return node == on_flight ? *flight.tread_at(at) : planes[~node];
  }

  /// The side of a cut that has the nearer floor at a point on it.
  [[nodiscard]] std::int32_t side_along(const Cut& cut, Vec2 at, const Plane& floor) const {
    const auto step = [&](int side) {
      return std::abs(plane_under(cut.sides[side], at).at(at) - floor.at(at));
    };
    return cut.sides[step(1) < step(0) ? 1 : 0];
  }

  template <class Enter>
  static void step_onto(const Plane& next, double share, const Plane*& floor, Enter& enter) {
    if (next == *floor) return;
    floor = &next;
    enter(share);
  }

  /// The first tread and the last, and the ramp between their nosings.
  template <class Enter>
  void follow_flight(Vec2 from, Vec2 along, Interval shares, const Plane*& floor, Enter& enter) const {
    const double rate = dot(flight.ramp.gradient, along);
    const double climb = std::abs(rate) * (shares.high - shares.low);
    const Plane* first = flight.tread_at(from + along * shares.low);
    const Plane* last = flight.tread_at(from + along * shares.high);
    if (first != last && climb < height_tolerance)
      first = last =
          std::abs(first->base - floor->at(from)) <= std::abs(last->base - floor->at(from)) ? first : last;
    step_onto(*first, shares.low, floor, enter);
    if (first == last) return;
    const auto share_at = [&](const Plane& tread) {
      return std::clamp((tread.base - flight.ramp.at(from)) / rate, shares.low, shares.high);
    };
    if (std::abs(last - first) > 1)
      step_onto(flight.ramp, share_at(rate > 0 ? first[1] : *first), floor, enter);
    step_onto(*last, share_at(rate > 0 ? *last : last[1]), floor, enter);
  }
};

/// A convex part of a polygon that has less headroom than the rest.
struct Overhang {
  float least = 0;
  Plane headroom = {};
  std::uint32_t first_corner = 0;
  std::uint32_t corner_count = 0;
};

/// A quadrilateral round each of four overhangs, from their detail's `origin`: by corner, then by overhang.
struct OverhangBounds {
  std::array<std::array<float, 4>, 4> xs = {};
  std::array<std::array<float, 4>, 4> zs = {};
};

/// A line from wall to wall, square to one of them, that runs right across a polygon.
struct Bottleneck {
  Line line;
  float width = 0;
};

struct Detail {
  HeightTree heights = {};
  float low = 0;  ///< The range of its heights.
  float high = 0;
  /// About what each metre that is climbed or descended here adds to a length in plan.
  float climb = 0;
  bool hilly = false;  ///< Its floor slopes in many ways.
  float cover = 0;     ///< The headroom away from the overhangs. May be infinite.
  Vec2 origin = {};
  std::vector<Overhang> overhangs = {};  ///< Lowest first.
  std::vector<OverhangBounds> overhang_bounds = {};
  std::vector<Vec2> overhang_corners = {};
  std::vector<Bottleneck> bottlenecks = {};  ///< Narrowest first.

  [[nodiscard]] std::span<const Vec2> corners_of(const Overhang& overhang) const {
    return std::span(overhang_corners).subspan(overhang.first_corner, overhang.corner_count);
  }
};

/// Adds up what slopes and steps add to the length in plan of a straight line, as it passes from plane to
/// plane. A step is taken over the tread before it, or over a stride if that is shorter.
class Relief {
 public:
  Relief(Vec2 from, Vec2 to, const Plane& floor, double stride)
      : from_(from), along_(to - from), length_(norm(along_)), stride_(stride), floor_(&floor) {}

  /// The next part of the line is over these heights.
  void cross(const HeightTree& heights, Interval shares) {
    const Plane* next = floor_;
    heights.follow(from_, along_, shares, next, [&](double share) {
      advance(share);
      const Vec2 at = from_ + along_ * share;
      if (const double rise = next->at(at) - floor_->at(at); std::abs(rise) > surface_tolerance) {
        add(std::min(stride_, (share - last_step_) * length_), rise);
        last_step_ = share;
      }
      floor_ = next;
    });
  }
  [[nodiscard]] double total() {
    advance(1);
    return extra_;
  }

 private:
  void add(double run, double rise) { extra_ += std::sqrt(run * run + rise * rise) - run; }
  void advance(double share) {
    if (!floor_->level())
      add((share - reached_) * length_, (share - reached_) * dot(floor_->gradient, along_));
    reached_ = share;
  }

  Vec2 from_;
  Vec2 along_;
  double length_;
  double stride_;
  const Plane* floor_;
  double reached_ = 0;
  double last_step_ = -infinity;
  double extra_ = 0;
};

}  // namespace voxway::navmesh
