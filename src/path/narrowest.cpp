// A width is the length of a line from wall to wall that leaves one of them square, so that it does not just
// cut off the corner of a room. Along a route it is least at a bottleneck, which is a portal of the local
// clearance triangulation, or else at an end.
//
// Invariant: the result is the length of such a line, and the route touches that line.
#include "path/narrowest.hpp"

#include <algorithm>

namespace voxway {
namespace {

/// Whether a line that leaves the corner where `edge` starts is at a right angle or more to both its walls.
bool leaves_square(const clearance::HalfEdge* half_edges, std::int32_t edge, Vec2 way) {
  // A vertex stands for a corner's foot on a wall if it gives the width to `width_tolerance`.
  const double slack = std::sqrt(2 * width_tolerance * norm(way));
  const Vec2 corner = half_edges[edge].from;
  std::int32_t out = edge;
  while (half_edges[out].twin >= 0) out = next_edge(half_edges[out].twin);
  std::int32_t in = previous_edge(edge);
  while (half_edges[in].twin >= 0) in = previous_edge(half_edges[in].twin);
  return dot(way, half_edges[next_edge(out)].from - corner) <= slack * half_edges[out].width &&
         dot(way, half_edges[in].from - corner) <= slack * half_edges[in].width;
}

}  // namespace

double width_at(const clearance::ClearanceMesh& clearance, const clearance::FloorPoint& location,
                double least) {
  constexpr double widest = 1e5;
  const Vec2 at = location.at;
  const clearance::NearWall nearest =
      nearest_wall(clearance, location.triangle, at, at, std::min(least, widest) / 2);
  if (nearest.edge < 0) return least;
  thread_local std::pair<VisitedSet, std::vector<std::int32_t>> scratch;
  auto& [seen, pending] = scratch;
  const clearance::HalfEdge* half_edges = clearance.half_edges().data();
  seen.reset(clearance.triangle_count());
  seen.mark(location.triangle);
  pending.assign(1, location.triangle);
  for (std::size_t i = 0; i < pending.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    for (std::int32_t edge = 3 * pending[i]; edge < 3 * pending[i] + 3; ++edge) {
      const std::int32_t twin = half_edges[edge].twin;
      if (twin >= 0 && seen.has(twin / 3)) continue;
      const Vec2 from = half_edges[edge].from;
      const Vec2 to = half_edges[next_edge(edge)].from;
      const Vec2 foot = nearest_on_segment(at, from, to);
      const double reach = least - nearest.distance;
      if (dot(foot - at, foot - at) >= reach * reach) continue;
      if (twin >= 0) {
        seen.mark(twin / 3);
        pending.push_back(twin / 3);
        continue;
      }
      const double behind = distance(foot, at);
      // A corner is judged with the wall that starts there.
      if (behind == 0 || foot == to || (foot == from && !leaves_square(half_edges, edge, at - foot)))
        continue;
      const Vec2 way = (at - foot) * (1 / behind);
      const double ahead = std::min(least - behind, widest);
      const clearance::WalkEnd end = walk(clearance, location.triangle, at, at + way * ahead);
      if (end.wall >= 0 && walk(clearance, location.triangle, at, foot + way * width_tolerance).wall < 0)
        least = behind + ahead * end.share;
    }
  }
  return least;
}

double narrowest_portal(const clearance::ClearanceMesh& clearance, const Corridor& leg, double least) {
  const clearance::HalfEdge* half_edges = clearance.half_edges().data();
  for (const std::int32_t edge : leg.edges) {
    const clearance::HalfEdge& portal = half_edges[edge];
    if (portal.width >= least) continue;
    const Vec2 way = half_edges[portal.twin].from - portal.from;
    if (leaves_square(half_edges, edge, way) || leaves_square(half_edges, portal.twin, way * -1))
      least = portal.width;
  }
  return least;
}

}  // namespace voxway
