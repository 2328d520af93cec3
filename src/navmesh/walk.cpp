#include "navmesh/walk.hpp"

#include <algorithm>

namespace voxway::navmesh {

Position slide(const NavMesh& navmesh, const Position& from, Vec2 to) {
  constexpr int most_walls = 32;
  const Vec2 wish = to - from.at;
  Position here = from;
  for (int i = 0; i < most_walls; ++i) {
    const RayEnd end = raycast(navmesh, here, to);
    if (end.wall < 0) return navmesh.position(end.polygon, end.at);
    const auto [a, b] = navmesh.ends_of(end.polygon, end.wall);
    const Vec2 rest = (b - a) * (dot(to - end.at, b - a) / dot(b - a, b - a));
    here = {navmesh.just_inside(end.polygon, end.at), 0, end.polygon};
    if (dot(rest, wish) <= 0 || dot(rest, rest) < width_slack * width_slack) break;
    to = here.at + rest;
  }
  return navmesh.position(here.polygon, here.at);
}

namespace {

/// The position nearest to a point, in the polygons that are reached by portals within `reach` of that.
Position nearest_round(const NavMesh& navmesh, std::int32_t polygon, Vec2 to, double reach) {
  std::vector<std::int32_t> polygons = {polygon};
  Position nearest = navmesh.nearest_in(polygon, to);
  for (std::size_t i = 0; i < polygons.size() && nearest.at != to;
       ++i) {  // NOLINT(modernize-loop-convert): it grows.
    const Polygon& own = navmesh.polygons()[polygons[i]];
    for (std::int32_t side = own.first_side; side < own.first_side + own.side_count; ++side) {
      const std::int32_t beyond = navmesh.sides()[side].beyond;
      const auto [a, b] = navmesh.ends_of(polygons[i], side);
      if (beyond < 0 || squared_distance(to, a, b) > reach * reach ||
          std::count(polygons.begin(), polygons.end(), beyond) > 0)
        continue;
      polygons.push_back(beyond);
      if (const Position other = navmesh.nearest_in(beyond, to);
          distance(other.at, to) < distance(nearest.at, to))
        nearest = other;
    }
  }
  return nearest;
}

bool is_at_corner(const NavMesh& navmesh, const Position& at) {
  const auto corners = navmesh.corners_of(at.polygon);
  return std::any_of(corners.begin(), corners.end(),
                     [&](Vec2 corner) { return distance(corner, at.at) < navmesh.gait().radius / 3; });
}

}  // namespace

std::optional<Position> follow_line(const NavMesh& navmesh, Position at, Vec2 from, Vec2 to,
                                    double tolerance) {
  const double length = distance(from, to);
  const double spacing = std::min(navmesh.gait().radius / 10 + tolerance, 0.05);
  for (double reached = -spacing; reached < length;) {
    const RayEnd end = raycast(navmesh, at, to);
    if (end.wall < 0) return navmesh.position(end.polygon, to);
    // Where it runs along a wall, rounding may put the hit anywhere on that line.
    const Vec2 hit = nearest_on(navmesh.corners_of(end.polygon), end.at);
    reached = std::min(std::max(reached, dot(hit - from, unit(to - from))) + spacing, length);
    const Vec2 next = from + unit(to - from) * reached;
    at = nearest_round(navmesh, end.polygon, next, distance(hit, next) + tolerance);
    if (distance(at.at, next) > std::max(tolerance, is_at_corner(navmesh, at) ? corner_excess : 0)) return {};
  }
  return at;
}

const std::vector<WallFinder::Wall>& WallFinder::near(const NavMesh& navmesh, const Position& from, Vec2 to,
                                                      double reach, double dearest) {
  walls_.clear();
  flood(navmesh, from.polygon, [&](Wall wall, std::int32_t beyond, Vec2 a, Vec2 b) {
    if (squared_distance(from.at, to, a, b) >= reach * reach) return false;
    if (beyond >= 0 && navmesh.polygons()[beyond].weight <= dearest) return true;
    walls_.push_back(wall);
    return false;
  });
  return walls_;
}

std::optional<Vec2> WallFinder::nearest(const NavMesh& navmesh, const Position& at, double reach) {
  std::optional<Wall> nearest;
  double least = reach * reach;
  flood(navmesh, at.polygon, [&](Wall wall, std::int32_t beyond, Vec2 a, Vec2 b) {
    const double squared = squared_distance(at.at, a, b);
    if (squared >= least || beyond >= 0) return squared < least;
    least = squared;
    nearest = wall;
    return false;
  });
  if (!nearest) return {};
  const auto [a, b] = navmesh.ends_of(nearest->polygon, nearest->side);
  return nearest_on_segment(at.at, a, b);
}

double WallFinder::clearance(const NavMesh& navmesh, const Position& at, double most) {
  const double inset = navmesh.gait().radius - wall_slack;
  const auto wall = most > inset ? nearest(navmesh, at, most - inset) : std::nullopt;
  return wall ? inset + distance(*wall, at.at) : most;
}

}  // namespace voxway::navmesh
