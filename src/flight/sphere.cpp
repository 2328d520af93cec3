#include "flight/sphere.hpp"

#include <algorithm>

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
  for (int i = 0;; ++i) {
    at.y = std::max(at.y, lowest);
    const Contact touch = tree->nearest({at, at, radius + spare / 2, 0, zones});
    if (touch.face == nullptr) return true;
    if (i == pushes || touch.distance < rounding) return touch.distance >= radius - rounding;
    at = touch.on_face + (at - touch.on_face) * ((radius + spare) / touch.distance);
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

}  // namespace voxway::flight
