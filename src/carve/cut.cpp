#include "carve/cut.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/fan.hpp"

namespace voxway::carve {

void Cut::grow(double radius, double turn) {
  reach = kind == Kind::closed ? radius - wall_slack : 0;
  const std::vector<Vec2>& outline = area.outline;
  const std::size_t count = outline.size();
  const auto inward = [&](std::size_t i) { return left_of(unit(outline[(i + 1) % count] - outline[i])); };
  const auto side_at = [&](Vec2 corner, Vec2 normal) { return Line{normal, dot(normal, corner) - reach}; };
  sides.reserve(3 * count);
  corners.reserve(3 * count);
  // Each next side is as far round from those before as can be.
  std::size_t stride = 1;
  while (2 * stride < count) stride *= 2;
  for (sides.assign(1, side_at(outline[0], inward(0))); stride > 0; stride /= 2) {
    for (std::size_t i = stride; i < count; i += 2 * stride) sides.push_back(side_at(outline[i], inward(i)));
  }
  for (std::size_t i = 0; i < count; ++i) {
    Vec2 normal = inward((i + count - 1) % count);
    const double angle = portable(std::atan2(std::abs(cross(normal, inward(i))), dot(normal, inward(i))));
    const int steps = reach > 0 ? fan_steps(angle, turn) : 1;
    const double cosine = portable(std::cos(angle / steps));
    const double sine = portable(std::sin(angle / steps));
    for (int step = 0; step < steps; ++step) {
      const Vec2 next = normal * cosine + left_of(normal) * sine;
      corners.push_back(reach > 0 ? outline[i] - (normal + next) * (reach / (1 + cosine)) : outline[i]);
      if (step > 0) sides.push_back(side_at(outline[i], normal));
      normal = next;
    }
  }
  box = area.box.grown({0, reach, 0});  // As far as a slope of 45 degrees climbs.
  for (const Vec2 corner : corners) box = box.with(Point{corner.x, box.min.y, corner.z});
}

bool reaches_into(std::span<const Vec2> polygon, std::span<const Vec2> other, double by) {
  Vec2 from = polygon.back();
  for (const Vec2 to : polygon) {
    double most = -infinity;
    for (const Vec2 at : other) most = std::max(most, cross(to - from, at - from));
    if (most < by * norm(to - from)) return false;
    from = to;
  }
  return true;
}

}  // namespace voxway::carve
