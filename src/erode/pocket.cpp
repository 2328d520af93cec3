#include "erode/pocket.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "clearance/surface_walk.hpp"
#include "geometry/convex_hull.hpp"

namespace voxway::erosion {
namespace {

/// The least distance between two parallel lines round some points, which become their hull.
double least_width(std::vector<Vec2>& points) {
  std::vector<Vec2> hull;
  convex_hull(points, hull);
  points = hull;
  double least = infinity;
  Vec2 from = hull.back();
  for (const Vec2 to : hull) {
    double width = 0;
    for (const Vec2 corner : hull) width = std::max(width, cross(unit(to - from), corner - from));
    least = std::min(least, width);
    from = to;
  }
  return least;
}

/// Whether a face rises from a wall, and the floor does not just end there.
bool is_faced(const clearance::ClearanceMesh& clearance, const scene::Scene& scene, std::int32_t wall) {
  const auto [from, to] = clearance.ends_of(wall);
  const Vec2 middle = (from + to) * 0.5;
  const Vec2 inward = left_of(unit(to - from)) * clearance.cell();
  const double waist = height_in(clearance, wall / 3, middle) + clearance.profile().height / 2;
  return scene
      .first_hit({middle.x + inward.x, waist, middle.z + inward.z},
                 {middle.x - inward.x, waist, middle.z - inward.z})
      .has_value();
}

}  // namespace

std::optional<double> pocket_area(const clearance::ClearanceMesh& clearance, const scene::Scene& scene,
                                  std::int32_t triangle) {
  constexpr double widest = 1.5;
  // A compact world has a face wherever its floor ends.
  if (scene.is_compact()) return {};
  std::vector<std::int32_t> triangles = {triangle};
  std::set<std::int32_t> seen = {triangle};
  std::vector<std::int32_t> walls;
  std::vector<Vec2> corners;
  double area = 0;
  for (std::size_t i = 0; i < triangles.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    area += area_of(clearance.corners_of(triangles[i]));
    for (std::int32_t edge = 3 * triangles[i]; edge < 3 * triangles[i] + 3; ++edge) {
      const clearance::HalfEdge& own = clearance.half_edges()[edge];
      corners.push_back(own.from);
      if (own.twin >= 0 && seen.insert(own.twin / 3).second) triangles.push_back(own.twin / 3);
      if (own.twin < 0 && own.width > clearance.cell()) walls.push_back(edge);
    }
    if ((i % 16 == 15 || i + 1 == triangles.size()) && least_width(corners) >= widest) return {};
  }
  const auto has_face = [&](std::int32_t wall) { return is_faced(clearance, scene, wall); };
  return std::all_of(walls.begin(), walls.end(), has_face) ? std::optional(area) : std::nullopt;
}

}  // namespace voxway::erosion
