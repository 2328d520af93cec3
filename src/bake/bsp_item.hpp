// What the partition knows of a face within a region, and how that changes as the region shrinks.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "bake/bsp.hpp"

namespace voxway::bake {

/// A region up to this many tolerances outside a face keeps it, if it is too thin to be judged otherwise. It
/// is no round length, so that rounding does not decide a joint of 1 mm one way here and the other way there.
inline constexpr double thin_region = 4.3;

inline Interval heights_over(const Plane& plane, Region region) {
  return distances({plane.gradient, -plane.base}, region);
}

inline Interval gap_between(const Face& lower, const Face& upper, Region region) {
  return heights_over({upper.plane.gradient - lower.plane.gradient, upper.plane.base - lower.plane.base},
                      region);
}

/// A face in a region.
struct BspItem {
  double low;  ///< The face's heights there, or a wider range.
  double high;
  double from;  ///< The stretch of an upright face that is inside.
  double to;
  Vec2 centre;  ///< A circle around it, which settles most cuts without a look at the face.
  float radius;
  std::uint32_t face;
  std::uint8_t crossing;  ///< Bit i is set if edge i may cross the region. 0: the face covers it.
  bool upright;
  bool candidate;  ///< It may still be floor.

  static constexpr unsigned caps = 0b110000;

  /// The whole of face number `index`.
  static BspItem of(const Face& face, std::uint32_t index) {
    const Vec2 centre = (face.corners[0] + face.corners[2]) * 0.5;
    const auto squared = [&](int corner) {
      return dot(face.corners[corner] - centre, face.corners[corner] - centre);
    };
    const auto radius = float(std::sqrt(std::max({squared(0), squared(1), squared(3)})) * 1.0001 +
                              (thin_region + 1) * plan_tolerance);
    BspItem item = {face.low,       face.high,       0,     0,
                    centre,         radius,          index, std::uint8_t((1 << face.sides) - 1),
                    face.upright(), face.standable()};
    constexpr double sharp = -0.98;  // The cosine between the normals at a corner of 11 degrees.
    for (int i = 0, before = face.sides - 1; i < face.sides; before = i++) {
      if (dot(face.edges[i].normal, face.edges[before].normal) < sharp) item.crossing |= caps;
    }
    if (item.upright) {
      item.crossing = 1;
      item.from = face.edges[0].along(face.corners[0]);
      item.to = face.edges[0].along(face.corners[1]);
    }
    return item;
  }

  /// The distances from a line to the two ends of an upright item.
  [[nodiscard]] std::pair<double, double> end_distances(const Face& own, const Line& line) const {
    const double base = dot(own.edges[0].normal, line.normal) * own.edges[0].offset - line.offset;
    const double rate = dot(own.edges[0].direction(), line.normal);
    return {base + rate * from, base + rate * to};
  }

  /// Keeps the part of an upright item on a line's left. False if there is none.
  bool clip_wall(const Face& own, const Line& line) {
    const auto [at_from, at_to] = end_distances(own, line);
    if (std::max(at_from, at_to) <= plan_tolerance) return false;
    if (at_from < 0 || at_to < 0) {
      const double middle = from + (to - from) * (at_from / (at_from - at_to));
      (at_from < 0 ? from : to) = middle;
    }
    return true;
  }

  /// Updates what is known of any other item in a smaller region. False if it misses that region.
  bool narrow_down(const Face& own, Region region) {
    for (unsigned rest = crossing; rest != 0; rest &= rest - 1) {
      const int edge = std::countr_zero(rest);
      if (edge >= 4 && (crossing & ~caps) != 0) break;  // A cap matters only once no side does.
      const Interval inside = distances(own.edge(edge), region);
      if (inside.low < -own.tolerance) {
        if (inside.high > own.tolerance) continue;
        if (inside.low < -thin_region * own.tolerance) return false;
      }
      crossing &= ~(1U << edge);
    }
    if (!own.plane.level()) {
      const Interval heights = heights_over(own.plane, region);
      low = crossing == 0 ? heights.low : std::clamp(heights.low, own.low, own.high);
      high = crossing == 0 ? heights.high : std::clamp(heights.high, own.low, own.high);
    }
    return true;
  }
};

}  // namespace voxway::bake
