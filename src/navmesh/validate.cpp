#include "navmesh/validate.hpp"

#include <cmath>

namespace voxway::navmesh {
namespace {

const char* fault_of_detail(const Detail& detail) {
  const HeightTree& heights = detail.heights;
  const auto is_after = [&](std::int32_t node, std::int32_t parent) {
    if (node == HeightTree::on_flight) return !heights.flight.treads.empty();
    return node < 0 ? ~node < std::int32_t(heights.planes.size())
                    : node > parent && node < std::int32_t(heights.cuts.size());
  };
  if (!is_after(heights.root, -1) || !(detail.low <= detail.high)) return "a polygon has no heights";
  for (std::int32_t i = 0; i < std::int32_t(heights.cuts.size()); ++i) {
    if (!is_after(heights.cuts[i].sides[0], i) || !is_after(heights.cuts[i].sides[1], i))
      return "a polygon's heights are no tree";
  }
  for (const Overhang& overhang : detail.overhangs) {
    if (overhang.corner_count < 3 ||
        overhang.first_corner + overhang.corner_count > detail.overhang_corners.size())
      return "an overhang has no outline";
  }
  return nullptr;
}

const char* fault_of_side(const NavMesh& navmesh, std::int32_t polygon, std::int32_t index) {
  const Side& side = navmesh.sides()[index];
  const auto ends = navmesh.ends_of(polygon, index);
  if (ends[0] == ends[1] && side.twin >= 0) return "a portal has no width";
  // Joining a carved seam moves a corner, which turns a short side far more than a long one.
  for (const Vec2 corner : navmesh.corners_of(polygon)) {
    const double inside = cross(ends[1] - ends[0], corner - ends[0]);
    if (inside < 0 &&
        inside < -carve_tolerance * (distance(ends[0], ends[1]) + 2 * distance(ends[0], corner)))
      return "a polygon is not convex";
  }
  if (side.twin < 0) return nullptr;
  const Side& twin = navmesh.sides()[side.twin];
  if (twin.twin != index || twin.beyond != polygon) return "a side's twin does not lead back";
  if (navmesh.ends_of(side.beyond, side.twin) != std::array{ends[1], ends[0]})
    return "twin sides do not meet";
  // Pieces have the heights of the polygons that they were cut from, which were judged whole.
  const auto is_piece = [&](std::int32_t one) { return navmesh.polygons()[one].origin != one; };
  if (side.beyond > polygon || is_piece(polygon) || is_piece(side.beyond)) return nullptr;
  // Each of them may have the far side of a riser there.
  const Vec2 middle = (ends[0] + ends[1]) * 0.5;
  const double rise = navmesh.position(polygon, middle).height - navmesh.position(side.beyond, middle).height;
  return std::abs(rise) <= 2 * (navmesh.gait().step + surface_tolerance)
             ? nullptr
             : "neighbours are on different storeys";
}

}  // namespace

Fault find_fault(const NavMesh& navmesh) {
  for (std::int32_t i = 0; i < navmesh.polygon_count(); ++i) {
    const Polygon& polygon = navmesh.polygons()[i];
    if (polygon.side_count == 0) continue;
    const char* fault = polygon.side_count < 3  ? "a polygon has no inside"
                        : !(polygon.weight > 0) ? "a polygon has no price"
                                                : fault_of_detail(*polygon.detail);
    for (std::int32_t side = 0; side < polygon.side_count && fault == nullptr; ++side)
      fault = fault_of_side(navmesh, i, polygon.first_side + side);
    if (fault != nullptr) return {fault, polygon.centre};
  }
  return {};
}

std::string validate(const NavMesh& navmesh) {
  const auto [what, at] = find_fault(navmesh);
  return what == nullptr ? "" : what + (" at x " + std::to_string(at.x) + ", z " + std::to_string(at.z));
}

}  // namespace voxway::navmesh
