#include "navmesh/surface_walk.hpp"

namespace voxway {

/// Only the corners of a triangle know their height, so the floor is followed from one of them.
std::optional<FacetRef> facet_in(const NavMesh& navmesh, std::int32_t triangle, Vec2 at) {
  const HeightRange heights = navmesh.heights_of(triangle);
  const double reach = std::max(navmesh.profile().height / 2, navmesh.profile().step);
  if (heights.high - heights.low < navmesh.profile().height / 2) {
    if (const auto ref = navmesh.find_facet(at, (heights.low + heights.high) / 2, reach)) return ref;
  }
  const auto corners = navmesh.corners_of(triangle);
  for (int i = 0; i < 3; ++i) {
    const Vec2 inward = centre_of(corners) - corners[i];
    const Vec2 start = corners[i] + inward * std::min(1.0, 0.02 / norm(inward));
    if (const auto ref = navmesh.find_facet(start, navmesh.corner_height(3 * triangle + i), reach)) {
      return facet_after(navmesh, *ref, start, at);
    }
  }
  return {};
}

FacetRef facet_after(const NavMesh& navmesh, const FacetRef& ref, Vec2 from, Vec2 to) {
  return walk_facets(navmesh, ref, from, to, [](const FacetRef&, double, double) {});
}

}  // namespace voxway
