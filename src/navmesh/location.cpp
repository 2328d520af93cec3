// Point location by a uniform grid, and the straight walk in a triangulation (Devillers, Pion and Teillaud,
// "Walking in a Triangulation", 2002).
//
// Invariant: walks and distances follow connected floor, so a wall of another storey is never met.
#include "navmesh/location.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "geometry/predicates.hpp"
#include "navmesh/surface_walk.hpp"

namespace voxway {
namespace {

/// How far a point is outside a triangle, up to `enough`; 0 inside.
double outside_by(const HalfEdge* edges, Vec2 at, double enough) {
  for (int i = 0; i < 3; ++i) {
    if (cross(edges[i == 2 ? 0 : i + 1].from - edges[i].from, at - edges[i].from) < -enough * edges[i].width)
      return enough;
  }
  double outside = infinity;
  for (int i = 0; i < 3; ++i) {
    const Vec2 a = edges[i].from;
    const Vec2 b = edges[i == 2 ? 0 : i + 1].from;
    if (orientation(a, b, at) < 0)
      outside = std::min(outside, std::max(distance(at, nearest_on_segment(at, a, b)), least_stretch));
  }
  return outside == infinity ? 0 : outside;
}

}  // namespace

std::optional<Location> location_on(const NavMesh& navmesh, const FacetRef& ref, Vec2 at) {
  const double height = ref.facet->plane.at(at);
  const double most_outside =
      4 * outline_tolerance(navmesh.cell());  // A simplified wall may have cut the point off.
  thread_local std::vector<std::pair<double, std::int32_t>> near;
  near.clear();
  navmesh.triangles_near(ref, at, [&](std::int32_t triangle) {
    if (!may_hold(navmesh, triangle, ref, at)) return;
    const double outside = outside_by(&navmesh.half_edges()[3 * std::size_t(triangle)], at, most_outside);
    if (outside >= most_outside) return;
    // Those that seem to be of another storey are tried last.
    const bool far =
        std::abs(height_between_corners(navmesh, triangle, at) - height) > navmesh.profile().height / 2;
    near.emplace_back(outside + (far && outside == 0 ? least_stretch / 2 : 0), triangle);
  });
  std::sort(near.begin(), near.end());
  const double step = navmesh.profile().step + height_tolerance;
  for (const auto& [outside, triangle] : near) {
    // A triangle with more relief than a step may belong to a floor above or below, or beyond a ledge.
    const HeightRange heights = navmesh.heights_of(triangle);
    const bool sure =
        heights.high - heights.low <= step || (outside == 0 && leads_to_corner(navmesh, triangle, ref, at));
    const auto own = sure ? ref : facet_in(navmesh, triangle, at);
    if (own && std::abs(own->facet->plane.at(at) - height) <= step) return Location{at, triangle, ref};
  }
  return {};
}

std::optional<Location> find_location(const NavMesh& navmesh, Point point, double reach) {
  const auto ref = navmesh.find_facet(plan(point), point.y, reach);
  return ref ? location_on(navmesh, *ref, plan(point)) : std::nullopt;
}

std::optional<Location> location_in(const NavMesh& navmesh, std::int32_t triangle, Vec2 at) {
  const auto ref = facet_in(navmesh, triangle, at);
  if (!ref) return {};
  return Location{at, triangle, *ref};
}

WalkEnd walk(const NavMesh& navmesh, std::int32_t triangle, Vec2 from, Vec2 to) {
  const HalfEdge* half_edges = navmesh.half_edges().data();

  for (std::int32_t left = navmesh.triangle_count(); left > 0; --left) {
    std::int32_t exit = -1;
    double beyond = 0;
    for (std::int32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      const Vec2 a = half_edges[edge].from;
      const Vec2 b = half_edges[next_edge(edge)].from;
      const double side = orientation(a, b, to);
      if (side >= 0) continue;
      // Of two edges that the end is beyond, the line leaves by the one whose ends are on its two sides. A
      // vertex on the line counts as on its right.
      if (exit < 0 || (orientation(from, to, a) <= 0 && orientation(from, to, b) > 0)) {
        exit = edge;
        beyond = side;
      }
    }
    if (exit < 0) return {triangle};
    if (half_edges[exit].twin < 0) {
      const double inside =
          cross(half_edges[next_edge(exit)].from - half_edges[exit].from, from - half_edges[exit].from);
      return {triangle, exit, std::clamp(inside / (inside - beyond), 0.0, 1.0)};
    }
    triangle = half_edges[exit].twin / 3;
  }
  refuse_unconfirmed("a straight walk does not end");
}

NearWall nearest_wall(const NavMesh& navmesh, std::int32_t triangle, Vec2 from, Vec2 to, double reach) {
  NearWall nearest;
  double least = reach * reach;
  for_each_wall(navmesh, triangle, from, to, least, [&](std::int32_t edge, double squared) {
    least = squared;
    nearest.edge = edge;
  });
  nearest.distance = std::sqrt(least);
  return nearest;
}

std::optional<Location> move_straight(const NavMesh& navmesh, const Location& from, Vec2 to, double radius) {
  const WalkEnd end = walk(navmesh, from.triangle, from.at, to);
  if (end.wall >= 0 || (radius > 0 && nearest_wall(navmesh, from.triangle, from.at, to, radius).edge >= 0))
    return {};
  const auto ref = facet_after(navmesh, from.ref, from.at, to);
  if (!ref) return {};
  return Location{to, end.triangle, *ref};
}

}  // namespace voxway
