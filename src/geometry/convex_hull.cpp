// The monotone chain (Andrew, "Another Efficient Algorithm for Convex Hulls in Two Dimensions", 1979), and
// greedy edge removal for a circumscribed polygon.
//
// Invariant: each result holds all that it was made from, to within `least_edge`.
#include "geometry/convex_hull.hpp"

#include <algorithm>

#include "base/sort_in_place.hpp"
#include "geometry/polygon.hpp"

namespace voxway {

void convex_hull(std::vector<Vec2>& points, std::vector<Vec2>& hull) {
  sort_in_place(points.begin(), points.end(),
                [](Vec2 a, Vec2 b) { return a.x < b.x || (a.x == b.x && a.z < b.z); });
  hull.clear();
  for (int chain = 0; chain < 2; ++chain) {
    const std::size_t least = hull.size() + 2;
    for (const Vec2 point : points) {
      while (hull.size() >= least && cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  // Corners that differ by rounding would leave a side with no direction.
  const auto same = [](Vec2 a, Vec2 b) { return dot(a - b, a - b) < least_edge * least_edge; };
  hull.erase(std::unique(hull.begin(), hull.end(), same), hull.end());
  if (same(hull.back(), hull[0])) hull.pop_back();
}

void circumscribe(std::vector<Vec2>& polygon, double tolerance) {
  // The distance from a convex set is convex, so a new corner's is at most that of the nearest point of the
  // side that it replaces, plus the way there.
  std::vector<double> errors(polygon.size());
  while (polygon.size() > 4) {
    const std::size_t count = polygon.size();
    std::size_t best = count;
    double least = tolerance;
    Vec2 corner;
    for (std::size_t i = 0; i < count; ++i) {
      const Vec2 from = polygon[i];
      const Vec2 to = polygon[(i + 1) % count];
      const Vec2 in = from - polygon[(i + count - 1) % count];
      const Vec2 out = polygon[(i + 2) % count] - to;
      const double turn = cross(in, out);
      if (turn <= 0) continue;
      const Vec2 apex = from + in * std::max(0.0, cross(to - from, out) / turn);
      const double error =
          distance(apex, nearest_on_segment(apex, from, to)) + std::max(errors[i], errors[(i + 1) % count]);
      if (error >= least) continue;
      least = error;
      best = i;
      corner = apex;
    }
    if (best == count) return;
    polygon[(best + 1) % count] = corner;
    errors[(best + 1) % count] = least;
    polygon.erase(polygon.begin() + std::ptrdiff_t(best));
    errors.erase(errors.begin() + std::ptrdiff_t(best));
  }
}

}  // namespace voxway
