// Point location by a uniform grid, and the straight walk in a triangulation (Devillers, Pion and Teillaud,
// "Walking in a Triangulation", 2002).
//
// Invariant: walks and distances follow connected floor, so a wall of another storey is never met.
#include "clearance/floor_point.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/per_thread.hpp"
#include "base/sort_in_place.hpp"
#include "clearance/surface_walk.hpp"
#include "geometry/predicates.hpp"

namespace voxway::clearance {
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

std::optional<FloorPoint> location_on(const ClearanceMesh& clearance, const FacetRef& ref, Vec2 at) {
  const double height = ref.facet->plane.at(at);
  const double most_outside =
      4 * outline_tolerance(clearance.cell());  // A simplified wall may have cut the point off.
  VOXWAY_PER_THREAD(near, std::vector<std::pair<double, std::int32_t>>);
  near.clear();
  clearance.triangles_near(ref, at, [&](std::int32_t triangle) {
    if (!may_hold(clearance, triangle, ref, at)) return;
    const double outside = outside_by(&clearance.half_edges()[3 * std::size_t(triangle)], at, most_outside);
    if (outside >= most_outside) return;
    // Those that seem to be of another storey are tried last.
    const bool far =
        std::abs(height_between_corners(clearance, triangle, at) - height) > clearance.profile().height / 2;
    near.emplace_back(outside + (far && outside == 0 ? least_stretch / 2 : 0), triangle);
  });
  sort_in_place(near.begin(), near.end());
  const double step = clearance.profile().step + height_tolerance;
  for (const auto& [outside, triangle] : near) {
    // A triangle with more relief than a step may belong to a floor above or below, or beyond a ledge.
    const HeightRange heights = clearance.heights_of(triangle);
    const bool sure =
        heights.high - heights.low <= step || (outside == 0 && leads_to_corner(clearance, triangle, ref, at));
    const auto own = sure ? ref : facet_in(clearance, triangle, at);
    if (own && std::abs(own->facet->plane.at(at) - height) <= step) return FloorPoint{at, triangle, ref};
  }
  return {};
}

std::optional<FloorPoint> find_location(const ClearanceMesh& clearance, Point point, double reach) {
  const auto ref = clearance.find_facet(plan(point), point.y, reach);
  return ref ? location_on(clearance, *ref, plan(point)) : std::nullopt;
}

std::optional<FloorPoint> location_in(const ClearanceMesh& clearance, std::int32_t triangle, Vec2 at) {
  const auto ref = facet_in(clearance, triangle, at);
  if (!ref) return {};
  return FloorPoint{at, triangle, *ref};
}

WalkEnd walk(const ClearanceMesh& clearance, std::int32_t triangle, Vec2 from, Vec2 to) {
  const HalfEdge* half_edges = clearance.half_edges().data();

  for (std::int32_t left = clearance.triangle_count(); left > 0; --left) {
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

NearWall nearest_wall(const ClearanceMesh& clearance, std::int32_t triangle, Vec2 from, Vec2 to,
                      double reach) {
  NearWall nearest;
  double least = reach * reach;
  for_each_wall(clearance, triangle, from, to, least, [&](std::int32_t edge, double squared) {
    least = squared;
    nearest.edge = edge;
  });
  nearest.distance = std::sqrt(least);
  return nearest;
}

std::optional<FloorPoint> move_straight(const ClearanceMesh& clearance, const FloorPoint& from, Vec2 to,
                                        double radius) {
  const WalkEnd end = walk(clearance, from.triangle, from.at, to);
  if (end.wall >= 0 || (radius > 0 && nearest_wall(clearance, from.triangle, from.at, to, radius).edge >= 0))
    return {};
  const auto ref = facet_after(clearance, from.ref, from.at, to);
  if (!ref) return {};
  return FloorPoint{to, end.triangle, *ref};
}

std::optional<FloorPoint> floor_under(const ClearanceMesh& clearance, Point feet) {
  const double reach = clearance.profile().step + bevel_height;
  auto floor = find_location(clearance, feet, reach);
  if (floor) return floor;
  clearance.facets_near(Box{feet, feet}.grown({hairline, reach, hairline}), [&](const FacetRef& ref) {
    const Vec2 beside = nearest_inside(ref.tile->corners_of(*ref.facet), plan(feet));
    if (floor || distance(beside, plan(feet)) > longest_slit) return;
    if (const auto start = location_on(clearance, ref, beside))
      floor = move_straight(clearance, *start, plan(feet), 0);
  });
  return floor;
}

}  // namespace voxway::clearance
