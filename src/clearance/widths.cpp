// A width is the length of a line from wall to wall that leaves one of them square, so that it does not just
// cut off the corner of a room. Along a route it is least at a bottleneck, which is a portal of the local
// clearance triangulation, or else at an end.
#include "clearance/widths.hpp"

#include <algorithm>

namespace voxway::clearance {
namespace {

/// Whether a line that leaves the corner where `edge` starts is at a right angle or more to both its walls.
bool leaves_square(const ClearanceMesh& clearance, std::int32_t edge, Vec2 way, double slack) {
  const auto half_edges = clearance.half_edges();
  const Vec2 corner = half_edges[edge].from;
  const std::int32_t out = clearance.wall_from(edge);
  const std::int32_t in = clearance.wall_to(edge);
  return dot(way, half_edges[next_edge(out)].from - corner) <= slack * half_edges[out].width &&
         dot(way, half_edges[in].from - corner) <= slack * half_edges[in].width;
}

bool has_start_of(const ClearanceMesh& clearance, std::int32_t triangle, std::int32_t wall) {
  while (wall >= 0 && wall / 3 != triangle) wall = clearance.half_edges()[previous_edge(wall)].twin;
  return wall >= 0;
}

}  // namespace

double width_at(const ClearanceMesh& clearance, std::int32_t triangle, Vec2 at, double least) {
  constexpr double widest = 1e5;
  const NearWall nearest = nearest_wall(clearance, triangle, at, at, std::min(least, widest) / 2);
  if (nearest.edge < 0) return least;
  const auto squared_reach = [&] { return (least - nearest.distance) * (least - nearest.distance); };
  double squared = squared_reach();
  for_each_wall(clearance, triangle, at, at, squared, [&](std::int32_t edge, double /*away*/) {
    const auto [from, to] = clearance.ends_of(edge);
    const Vec2 foot = nearest_on_segment(at, from, to);
    const double behind = distance(foot, at);
    // A corner is judged with the wall that starts there.
    if (behind == 0 || foot == to || (foot == from && !leaves_square(clearance, edge, at - foot, on_cut)))
      return;
    const Vec2 way = (at - foot) * (1 / behind);
    const double ahead = std::min(least - behind, widest);
    const WalkEnd end = walk(clearance, triangle, at, at + way * ahead);
    if (end.wall < 0) return;
    // Where floor passes over itself, the way back may end over or under the wall.
    const WalkEnd back = walk(clearance, triangle, at, foot + way * inside_depth);
    const bool meets = back.triangle == edge / 3 ||
                       (distance(foot, from) < least_edge && has_start_of(clearance, back.triangle, edge)) ||
                       (distance(foot, to) < least_edge &&
                        has_start_of(clearance, back.triangle, clearance.wall_from(next_edge(edge))));
    if (back.wall >= 0 || !meets) return;
    least = behind + ahead * end.share;
    squared = squared_reach();
  });
  return least;
}

bool is_bottleneck(const ClearanceMesh& clearance, std::int32_t edge) {
  const auto [from, to] = clearance.ends_of(edge);
  // A vertex stands for a corner's foot on a wall if it gives the width to `width_tolerance`.
  const double slack = std::sqrt(2 * width_tolerance * distance(from, to));
  return leaves_square(clearance, edge, to - from, slack) ||
         leaves_square(clearance, clearance.half_edges()[edge].twin, from - to, slack);
}

}  // namespace voxway::clearance
