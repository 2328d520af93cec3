#include "navmesh/translate.hpp"

#include <cmath>

namespace voxway::navmesh {

std::shared_ptr<const NavMesh> translated(const NavMesh& navmesh, Point by) {
  const auto move_plane = [&](Plane& plane) { plane.base += by.y - dot(plane.gradient, plan(by)); };
  const auto move_line = [&](Line& line) { line.offset += dot(line.normal, plan(by)); };
  const auto details = std::make_shared<std::vector<Detail>>(navmesh.polygon_count());
  Draft draft;
  for (std::int32_t i = 0; i < navmesh.polygon_count(); ++i) {
    Polygon& polygon = draft.polygons.emplace_back(navmesh.polygons()[i]);
    Detail& detail = (*details)[i] = *polygon.detail;
    for (Plane& plane : detail.heights.planes) move_plane(plane);
    for (Plane& tread : detail.heights.flight.treads) move_plane(tread);
    move_plane(detail.heights.flight.ramp);
    for (HeightTree::Cut& cut : detail.heights.cuts) move_line(cut.line);
    for (Bottleneck& bottleneck : detail.bottlenecks) move_line(bottleneck.line);
    detail.low = float(detail.low + by.y);
    detail.high =
        polygon.is_level() ? detail.low : std::nextafter(float(detail.high + by.y), float(infinity));
    polygon.detail = &detail;
    for (const Vec2 corner : navmesh.corners_of(i))
      draft.sides.push_back({corner + plan(by), navmesh.sides()[draft.sides.size()].twin});
  }
  return std::make_shared<const NavMesh>(draft, details, navmesh.gait());
}

}  // namespace voxway::navmesh
