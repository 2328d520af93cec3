#include "bake/slits.hpp"

#include <algorithm>
#include <vector>

namespace voxway::bake {
namespace {

/// Clips the triangle to each side of the box in turn.
bool enters(const scene::Triangle& triangle, const Box& box) {
  if (!scene::bounds_of({&triangle, 1}).overlaps(box)) return false;
  std::vector<Point> polygon(triangle.corners.begin(), triangle.corners.end());
  for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
    for (const bool upper : {false, true}) {
      const auto inside = [&](Point point) {
        return upper ? box.max.*axis - point.*axis : point.*axis - box.min.*axis;
      };
      std::vector<Point> kept;
      Point from = polygon.back();
      for (const Point to : polygon) {
        if ((inside(from) < 0) != (inside(to) < 0))
          kept.push_back(from + (to - from) * (inside(from) / (inside(from) - inside(to))));
        if (inside(to) >= 0) kept.push_back(to);
        from = to;
      }
      if (kept.empty()) return false;
      polygon = std::move(kept);
    }
  }
  return true;
}

/// The edges of the wall that `first` is on, if they run all the way round within twice a crack's width.
std::vector<std::int32_t> small_loop(const Triangulation& mesh, std::int32_t first) {
  std::vector<std::int32_t> loop;
  double length = 0;
  for (std::int32_t edge = first; loop.empty() || edge != first;) {
    length += distance(mesh.corners[edge], mesh.end_of(edge));
    if (edge < first || length > 2 * longest_slit ||
        mesh.boundaries[~mesh.twins[edge]].seam != Boundary::wall)
      return {};
    loop.push_back(edge);
    edge = next_edge(edge);
    while (mesh.twins[edge] >= 0) edge = next_edge(mesh.twins[edge]);
  }
  return loop;
}

bool is_empty(const Triangulation& mesh, const std::vector<std::int32_t>& loop, const scene::Scene& scene,
              const clearance::Profile& profile) {
  const double pad = 2 * outline_tolerance(scene.cell()) + 4 * plan_tolerance;
  Box feet = Box::none();
  for (const std::int32_t edge : loop) {
    const Boundary& boundary = mesh.boundaries[~mesh.twins[edge]];
    for (const double height : {boundary.from_height, boundary.to_height}) {
      const Point at = {mesh.corners[edge].x, height, mesh.corners[edge].z};
      feet = feet.with(at - Point{pad, 0, pad}).with(at + Point{pad, 0, pad});
    }
  }
  const Box body = {{feet.min.x, feet.min.y + profile.step + 4 * height_tolerance, feet.min.z},
                    {feet.max.x, feet.max.y + profile.height - 4 * height_tolerance, feet.max.z}};
  const auto bin = scene.bin(scene.tiling().key(plan(feet.min)));
  return std::none_of(bin.begin(), bin.end(),
                      [&](const scene::Triangle* triangle) { return enters(*triangle, body); }) &&
         std::none_of(scene.closed().begin(), scene.closed().end(),
                      [&](const scene::Area& area) { return area.box.overlaps(feet); });
}

}  // namespace

bool close_slits(Triangulation& mesh, const scene::Scene& scene, const clearance::Profile& profile) {
  bool any = false;
  for (std::int32_t first = 0; first < mesh.edge_count(); ++first) {
    if (mesh.twins[first] >= 0) continue;
    const std::vector<std::int32_t> loop = small_loop(mesh, first);
    std::vector<Vec2> hole;
    for (auto edge = loop.rbegin(); edge != loop.rend(); ++edge) hole.push_back(mesh.end_of(*edge));
    // The outline of a tiny component runs the other way round.
    if (loop.size() < 2 || area_of(hole) < -1e-12 || loop[0] / 3 == loop[1] / 3 ||
        !is_empty(mesh, loop, scene, profile))
      continue;
    any = true;
    if (loop.size() == 2) {
      mesh.join(loop[0], loop[1]);
      continue;
    }
    std::vector<std::int32_t> sides(loop.size());
    add_polygon(mesh, hole, mesh.heights[first / 3], sides);
    for (std::size_t i = 0; i < loop.size(); ++i) mesh.join(sides[i], loop[loop.size() - 1 - i]);
  }
  return any;
}

}  // namespace voxway::bake
