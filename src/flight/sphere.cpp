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

bool Sphere::push_free(Point& at, int pushes, const Contact& known) const {
  constexpr double head_on = -0.9999;  // The cosine at which two faces only push it to and fro.
  constexpr double wedged = -0.3;      // And that at which they would take many pushes.
  Point last = {};
  for (int i = 0;; ++i) {
    at.y = std::max(at.y, lowest);
    const bool is_known = i == 0 && known.face != nullptr && known.on_segment == at;
    const Contact touch = is_known ? known : tree->nearest({at, at, radius + spare / 2, 0, zones});
    if (touch.face == nullptr) return true;
    if (i == pushes || touch.distance < rounding) return touch.distance >= radius - rounding;
    const Point away = (at - touch.on_face) * (1 / touch.distance);
    const double cosine = dot(last, away);
    Point move = away * (radius + spare - touch.distance);
    if (cosine < head_on) {
      // It fits midway between them, or not at all.
      move = move * 0.5;
      if (touch.distance + norm(move) < radius - rounding) return false;
      pushes = i + 1;
    } else if (cosine < wedged) {
      const Point along_last = (move - last * dot(move, last)) * (1 / (1 - cosine * cosine));
      if (norm(along_last) < radius / 2) move = along_last;
    }
    at = at + move;
    last = away;
  }
}

Contact Sphere::extend(Path& path, Point to, int depth) const {
  double slack = infinity;
  return extend(path, to, depth, slack);
}

Contact Sphere::extend(Path& path, Point to, int depth, double& slack) const {
  constexpr int pushes_for_a_shortcut = 3;  // There is a way already, so it is not worth more.
  const Point from = path.back();
  const Contact touch = contact(from, to);
  if (touch.face == nullptr) {
    path.push_back(to);
    return touch;
  }
  Point bend = touch.on_segment;
  if (depth == 0 || touch.distance == 0 ||
      !push_free(bend, slack < infinity ? pushes_for_a_shortcut : 2 * depth + 2, touch))
    return touch;
  slack -= distance(from, bend) + distance(bend, to) - distance(from, to);
  if (slack < 0) return touch;
  const Contact first = extend(path, bend, depth - 1, slack);
  return first.face != nullptr ? first : extend(path, to, depth - 1, slack);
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
