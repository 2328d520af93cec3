#include "navmesh/widths.hpp"

#include <algorithm>

namespace voxway::navmesh {
namespace {

double inset_of(const NavMesh& navmesh) { return navmesh.gait().radius - wall_slack; }

/// Whether a line that leaves the start of a wall is at a right angle or more to that and to the one before.
bool leaves_square(const NavMesh& navmesh, WallFinder::Wall wall, Vec2 way) {
  constexpr double slack = 0.001;  // A cosine.
  const auto along = [&](WallFinder::Wall one) {
    const auto [from, to] = navmesh.ends_of(one.polygon, one.side);
    return dot(unit(way), to - from) * navmesh.sides()[one.side].inverse_length;
  };
  return along(wall) <= slack && along(WallFinder::before(navmesh, wall)) >= -slack;
}

}  // namespace

double width_at(const NavMesh& navmesh, const Position& at, double least, WallFinder& walls) {
  constexpr double widest = 1e5;
  const double inset = inset_of(navmesh);
  // A width has an end within half its length.
  for (double tried = 0, reach = 1; tried < std::min(least - 2 * inset, widest);
       tried = std::exchange(reach, 4 * reach)) {
    for (const auto [polygon, side] : walls.near(navmesh, at, at.at, std::min(reach, least - 2 * inset))) {
      const auto [a, b] = navmesh.ends_of(polygon, side);
      const Vec2 foot = nearest_on_segment(at.at, a, b);
      const double behind = distance(foot, at.at);
      const Vec2 normal = left_of(b - a) * navmesh.sides()[side].inverse_length;
      const Vec2 way = behind > weld_tolerance ? (at.at - foot) * (1 / behind) : normal;
      // A corner is judged with the wall that starts there.
      if (behind + 2 * inset >= least || foot == b || dot(way, normal) <= 0 ||
          (foot == a && !leaves_square(navmesh, {polygon, side}, way)))
        continue;
      const RayEnd end = raycast(navmesh, at, at.at + way * std::min(least - behind - 2 * inset, widest));
      if (end.wall < 0) continue;
      const auto [c, d] = navmesh.ends_of(end.polygon, end.wall);
      const double facing = std::abs(cross(way, d - c)) * navmesh.sides()[end.wall].inverse_length;
      least = std::min(least, inset + distance(foot, end.at) + inset / facing);
    }
  }
  return least;
}

double width_along(const NavMesh& navmesh, const Position& from, Vec2 to, std::span<const Box> ends,
                   double least, WallFinder& walls) {
  const double insets = 2 * inset_of(navmesh);
  const Vec2 along = to - from.at;
  const double slack = weld_tolerance * norm(along);
  const auto side_of = [&](Vec2 at) { return cross(along, at - from.at); };
  double squared = (least - insets) * (least - insets);
  // From the start of one wall to the nearest point of another, which face each other across the line.
  const auto offer = [&](WallFinder::Wall wall, std::array<Vec2, 2> own, std::array<Vec2, 2> other) {
    const Vec2 corner = own[0];
    const Vec2 across = nearest_on_segment(corner, other[0], other[1]) - corner;
    const double length = dot(across, across);
    if (length >= squared || cross(other[1] - other[0], across) >= 0 ||
        length < weld_tolerance * weld_tolerance)
      return;
    const auto [low, high] = std::minmax({side_of(corner), side_of(corner + across)});
    const auto [first, last] = std::minmax({cross(across, from.at - corner), cross(across, to - corner)});
    if (low <= slack && high >= -slack && first <= in_line && last >= -in_line &&
        cross(own[1] - own[0], across) > 0 && leaves_square(navmesh, wall, across))
      squared = length;
  };
  const std::vector<WallFinder::Wall>& near = walls.near(navmesh, from, to, least - insets);
  for (const WallFinder::Wall& one : near) {
    const auto a = navmesh.ends_of(one.polygon, one.side);
    if (std::none_of(ends.begin(), ends.end(),
                     [&](const Box& box) { return box.holds(a[0]) || box.holds(a[1]); }))
      continue;
    for (const WallFinder::Wall& other : near) {
      const auto b = navmesh.ends_of(other.polygon, other.side);
      if (dot(a[1] - a[0], b[1] - b[0]) >= 0) continue;
      offer(one, a, b);
      offer(other, b, a);
    }
  }
  return squared < (least - insets) * (least - insets) ? insets + std::sqrt(squared) : least;
}

}  // namespace voxway::navmesh
