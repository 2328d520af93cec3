#include "navmesh/widths.hpp"

#include <algorithm>

#include "base/per_thread.hpp"

namespace voxway::navmesh {
namespace {

double inset_of(const NavMesh& navmesh) { return navmesh.gait().radius - wall_slack; }

Vec2 direction_of(const NavMesh& navmesh, WallFinder::Wall wall) {
  const auto [from, to] = navmesh.ends_of(wall.polygon, wall.side);
  return (to - from) * navmesh.sides()[wall.side].inverse_length;
}

/// The directions of two walls that meet.
struct WallCorner {
  static constexpr double slack = 0.001;  // A cosine.

  Vec2 in;
  Vec2 out;

  /// Whether a line that leaves it is at a right angle or more to both.
  [[nodiscard]] bool is_square_to(Vec2 way) const {
    const double most = slack * norm(way);
    return dot(way, out) <= most && dot(way, in) >= -most;
  }
};

WallCorner start_of(const NavMesh& navmesh, WallFinder::Wall wall) {
  return {direction_of(navmesh, WallFinder::before(navmesh, wall)), direction_of(navmesh, wall)};
}

/// A wall as seen from the start of a line: x is along that, and z to its left.
struct Beside {
  WallFinder::Wall wall;
  Vec2 from;
  Vec2 to;
  Vec2 centre;  // Of its box, and half the size of that.
  Vec2 half;

  /// Along either axis, to a stretch of this half length that runs along the line.
  [[nodiscard]] double gap_to(Vec2 at, double half_length = 0) const {
    return std::max(std::abs(centre.x - at.x) - half.x - half_length, std::abs(centre.z - at.z) - half.z);
  }
};

/// The walls to its left, and those to its right.
using Sides = std::array<std::vector<Beside>, 2>;

Vec2 turned(Vec2 way, Vec2 vector) { return {dot(way, vector), cross(way, vector)}; }

/// Those within `reach` that face it. `line` is its length along x, and `way` its true direction.
void find_sides(const NavMesh& navmesh, const Position& from, Vec2 way, Vec2 line, double reach,
                WallFinder& walls, Sides& sides) {
  for (std::vector<Beside>& side : sides) side.clear();
  walls.flood(navmesh, from.polygon, [&](WallFinder::Wall wall, std::int32_t beyond, Vec2 start, Vec2 end) {
    const Vec2 a = turned(way, start - from.at);
    const Vec2 b = turned(way, end - from.at);
    const Beside own = {wall, a, b, (a + b) * 0.5, Vec2{std::abs(b.x - a.x), std::abs(b.z - a.z)} * 0.5};
    const bool is_near = own.gap_to(line * 0.5, line.x / 2) < reach;
    if (!is_near || beyond >= 0) return is_near;
    if (std::min(cross(b - a, a), cross(b - a, a - line)) > weld_tolerance) return false;  // It faces away.
    if (std::max(a.z, b.z) >= -weld_tolerance) sides[0].push_back(own);
    if (std::min(a.z, b.z) <= weld_tolerance) sides[1].push_back(own);
    return false;
  });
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
          (foot == a && !start_of(navmesh, {polygon, side}).is_square_to(way)))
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

VOXWAY_FLATTEN double width_along(const NavMesh& navmesh, const Position& from, Vec2 to,
                                  std::span<const Box> ends, double least, WallFinder& walls) {
  VOXWAY_PER_THREAD(sides, Sides);
  const double insets = 2 * inset_of(navmesh);
  const double reach = least - insets;
  const Vec2 line = {distance(from.at, to), 0};
  const Vec2 way = (to - from.at) * (1 / line.x);
  find_sides(navmesh, from, way, line, reach, walls, sides);
  const auto is_at_end = [&](const Beside& one) {
    const auto own = navmesh.ends_of(one.wall.polygon, one.wall.side);
    return std::any_of(ends.begin(), ends.end(),
                       [&](const Box& box) { return box.holds(own[0]) || box.holds(own[1]); });
  };
  // From the start of each wall to the nearest point of those across the line.
  double found = reach;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const Beside& own : sides[side]) {
      const Vec2 corner = own.from;
      if (std::abs(corner.z) >= found || sides[1 - side].empty()) continue;
      const WallCorner start = start_of(navmesh, own.wall);
      const WallCorner square = {turned(way, start.in), turned(way, start.out)};
      const double slack = WallCorner::slack * reach;
      if (std::max(dot(corner, square.out), dot(corner - line, square.out)) < -slack ||
          std::min(dot(corner, square.in), dot(corner - line, square.in)) > slack)
        continue;
      for (const Beside& other : sides[1 - side]) {
        if (other.gap_to(corner) >= found) continue;
        const Vec2 foot = nearest_on_segment(corner, other.from, other.to);
        const Vec2 across = foot - corner;
        const double squared = dot(across, across);
        if (squared >= found * found || squared < weld_tolerance * weld_tolerance) continue;
        const auto [low, high] = std::minmax({corner.z, foot.z});
        const auto [first, last] = std::minmax({cross(corner, across), cross(corner - line, across)});
        if (low <= weld_tolerance && high >= -weld_tolerance && first <= in_line && last >= -in_line &&
            cross(other.to - other.from, across) < 0 && cross(square.out, across) > 0 &&
            square.is_square_to(across) && (is_at_end(own) || is_at_end(other)))
          found = std::sqrt(squared);
      }
    }
  }
  return found < reach ? insets + found : least;
}

}  // namespace voxway::navmesh
