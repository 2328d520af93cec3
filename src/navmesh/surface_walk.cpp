#include "navmesh/surface_walk.hpp"

namespace voxway {

/// Only the corners of a triangle know their height, so the floor is followed from one of them.
std::optional<Footing> footing_in(const Ground& ground, std::int32_t triangle, Vec2 at) {
  const HeightRange heights = ground.heights_of(triangle);
  const double reach = std::max(ground.profile().height / 2, ground.profile().step);
  if (heights.high - heights.low < ground.profile().height / 2) {
    if (const auto footing = ground.find_facet(at, (heights.low + heights.high) / 2, reach)) return footing;
  }
  const auto corners = ground.corners_of(triangle);
  for (int i = 0; i < 3; ++i) {
    const Vec2 inward = centre_of(corners) - corners[i];
    const Vec2 start = corners[i] + inward * std::min(1.0, 0.02 / norm(inward));
    if (const auto footing = ground.find_facet(start, ground.corner_height(3 * triangle + i), reach)) {
      return footing_after(ground, *footing, start, at);
    }
  }
  return {};
}

Footing footing_after(const Ground& ground, const Footing& footing, Vec2 from, Vec2 to) {
  return track(ground, footing, from, to, [](const Footing&, double, double) {});
}

}  // namespace voxway
