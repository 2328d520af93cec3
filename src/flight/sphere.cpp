#include "flight/sphere.hpp"

#include <algorithm>
#include <utility>

#include "geometry/vector.hpp"

namespace voxway::flight {
namespace {

/// A sphere that rests on a face fits, whichever way the distance was rounded.
constexpr double rounding = 1e-7;

}  // namespace

Contact Sphere::contact(Point a, Point b) const { return tree->nearest({a, b, radius - rounding, 0, zones}); }

bool Sphere::is_clear(Point a, Point b) const {
  return tree->nearest({a, b, radius - rounding, radius, zones}).face == nullptr;
}

bool Sphere::push_free(Point& at, int pushes) const {
  constexpr double head_on = -0.9999;  // The cosine at which two faces only push it to and fro.
  Point last = {};
  for (int i = 0;; ++i) {
    at.y = std::max(at.y, lowest);
    const Contact touch = tree->nearest({at, at, radius + spare / 2, 0, zones});
    if (touch.face == nullptr) return true;
    if (i == pushes || touch.distance < rounding) return touch.distance >= radius - rounding;
    const Point away = (at - touch.on_face) * (1 / touch.distance);
    if (dot(std::exchange(last, away), away) < head_on) {
      // It fits midway between them, or not at all.
      const double middle = (touch.distance + radius + spare) / 2;
      if (middle < radius - rounding) return false;
      at = touch.on_face + away * middle;
      pushes = i + 1;
    } else {
      at = touch.on_face + away * (radius + spare);
    }
  }
}

Contact Sphere::extend(Path& path, Point to, int depth) const {
  const Contact touch = contact(path.back(), to);
  if (touch.face == nullptr) {
    path.push_back(to);
    return touch;
  }
  Point bend = touch.on_segment;
  if (depth == 0 || touch.distance == 0 || !push_free(bend, 2 * depth + 2)) return touch;
  const Contact first = extend(path, bend, depth - 1);
  return first.face != nullptr ? first : extend(path, to, depth - 1);
}

Air Sphere::survey(const Box& cube, Point& point) const {
  const auto [low, high] = cube;
  const double roomy = radius + spare;
  if (high.y <= lowest + spare) return Air::solid;
  for (int push = 0; push < 4; ++push) {
    point.y = std::max(point.y, lowest);
    const Contact touch = contact(point, point);
    if (touch.face == nullptr) return Air::free;
    // The distance to one face is convex, so it is greatest at a corner.
    bool solid = true;
    for (int i = 0; i < 8 && solid; ++i) {
      const Point corner{(i & 1) != 0 ? high.x : low.x, (i & 2) != 0 ? high.y : low.y,
                         (i & 4) != 0 ? high.z : low.z};
      Contact near{roomy};
      approach(*touch.face, corner, corner, near);
      solid = near.face != nullptr;
    }
    if (solid) return Air::solid;
    if (touch.distance == 0) break;
    const Point pushed = touch.on_face + (point - touch.on_face) * (roomy / touch.distance);
    point = highest(low, voxway::lowest(high, pushed));
  }
  return Air::unsure;
}

}  // namespace voxway::flight
