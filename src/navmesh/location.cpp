#include "navmesh/location.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "navmesh/surface_walk.hpp"

namespace voxway {
namespace {

/// How far a point is outside a triangle, roughly; 0 inside.
double outside_by(const Portal* edges, Vec2 at) {
  double outside = 0;
  for (int i = 0; i < 3; ++i) {
    const double side = cross(edges[i == 2 ? 0 : i + 1].from - edges[i].from, at - edges[i].from);
    if (side < 0) outside = std::max(outside, -side / edges[i].width);
  }
  return outside;
}

double squared_distance(Vec2 point, Vec2 a, Vec2 b) {
  const Vec2 gap = point - nearest_on_segment(point, a, b);
  return dot(gap, gap);
}

double squared_distance(Vec2 from, Vec2 to, Vec2 a, Vec2 b) {
  if (from == to) return squared_distance(from, a, b);
  if (cross(to - from, a - from) * cross(to - from, b - from) < 0 &&
      cross(b - a, from - a) * cross(b - a, to - a) < 0) {
    return 0;
  }
  return std::min({squared_distance(from, a, b), squared_distance(to, a, b), squared_distance(a, from, to),
                   squared_distance(b, from, to)});
}

}  // namespace

std::optional<Spot> spot_on(const Ground& ground, const Footing& footing, Vec2 at) {
  constexpr double height_slack = 0.05;
  const double height = footing.facet->plane.at(at);
  if (ground.is_blocked({at.x, height, at.z})) return {};
  std::array<std::int32_t, 16> found;  // NOLINT(*-member-init)
  std::size_t count = 0;
  std::int32_t nearest = -1;
  double least = 4 * outline_tolerance(ground.cell());  // A simplified wall may have cut the point off.
  ground.triangles_near(footing, at, [&](std::int32_t triangle) {
    const HeightRange heights = ground.heights_of(triangle);
    if (height < heights.low - height_slack || height > heights.high + height_slack) return;
    const double outside = outside_by(&ground.portals()[3 * std::size_t(triangle)], at);
    if (outside == 0 && count < found.size()) found[count++] = triangle;
    if (outside < least) {
      least = outside;
      nearest = triangle;
    }
  });
  if (nearest < 0) return {};
  for (std::size_t i = 0; i < count && count > 1; ++i) {
    const auto own = footing_in(ground, found[i], at);
    if (own && std::abs(own->facet->plane.at(at) - height) < ground.profile().height / 2)
      return Spot{at, found[i], footing};
  }
  return Spot{at, nearest, footing};
}

std::optional<Spot> find_spot(const Ground& ground, Point point, double reach) {
  const auto footing = ground.find_facet(plan(point), point.y, reach);
  return footing ? spot_on(ground, *footing, plan(point)) : std::nullopt;
}

std::optional<Spot> spot_in(const Ground& ground, std::int32_t triangle, Vec2 at) {
  const auto footing = footing_in(ground, triangle, at);
  if (!footing) return {};
  return Spot{at, triangle, *footing};
}

WalkEnd walk(const Ground& ground, std::int32_t triangle, Vec2 from, Vec2 to) {
  const Portal* portals = ground.portals().data();
  const Vec2 along = to - from;
  for (std::int32_t left = ground.triangle_count(); left > 0; --left) {
    std::int32_t exit = -1;
    double beyond = 0;
    for (std::int32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      const Vec2 a = portals[edge].from;
      const Vec2 b = portals[next_edge(edge)].from;
      const double side = cross(b - a, to - a);
      if (side >= 0) continue;
      // Of two edges that the end is beyond, the line leaves by the one whose ends are on its two sides.
      const bool between = cross(along, a - from) <= 0 && cross(along, b - from) >= 0;
      if (exit < 0 || between) {
        exit = edge;
        beyond = side;
      }
    }
    if (exit < 0) break;
    if (portals[exit].twin < 0) {
      const double inside =
          cross(portals[next_edge(exit)].from - portals[exit].from, from - portals[exit].from);
      return {triangle, exit, std::clamp(inside / (inside - beyond), 0.0, 1.0)};
    }
    triangle = portals[exit].twin / 3;
  }
  return {triangle};
}

NearWall nearest_wall(const Ground& ground, std::int32_t triangle, Vec2 from, Vec2 to, double reach) {
  thread_local Marks seen;
  thread_local std::vector<std::int32_t> pending;
  const Portal* portals = ground.portals().data();
  seen.reset(ground.triangle_count());
  seen.mark(triangle);
  pending.assign(1, triangle);
  NearWall nearest;
  double least = reach * reach;
  while (!pending.empty()) {
    const std::int32_t first = 3 * pending.back();
    pending.pop_back();
    for (std::int32_t edge = first; edge < first + 3; ++edge) {
      const std::int32_t twin = portals[edge].twin;
      if (twin >= 0 && seen.has(twin / 3)) continue;
      const double squared = squared_distance(from, to, portals[edge].from, portals[next_edge(edge)].from);
      if (squared >= least) continue;
      if (twin < 0) {
        least = squared;
        nearest.edge = edge;
      } else {
        seen.mark(twin / 3);
        pending.push_back(twin / 3);
      }
    }
  }
  nearest.distance = std::sqrt(least);
  return nearest;
}

std::optional<Spot> slide(const Ground& ground, const Spot& from, Vec2 to, double radius) {
  const WalkEnd end = walk(ground, from.triangle, from.at, to);
  if (end.wall >= 0 || (radius > 0 && nearest_wall(ground, from.triangle, from.at, to, radius).edge >= 0))
    return {};
  return Spot{to, end.triangle, footing_after(ground, from.footing, from.at, to)};
}

}  // namespace voxway
