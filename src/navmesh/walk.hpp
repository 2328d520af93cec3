// A point that moves on the navmesh: straight, along walls, and how near it is to them.
//
// Invariant: each of these follows connected floor, so a wall of another storey is never met.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/compiler.hpp"
#include "base/visited_set.hpp"
#include "navmesh/navmesh.hpp"

namespace voxway::navmesh {

struct RayEnd {
  Vec2 at;
  std::int32_t polygon = 0;
  std::int32_t wall = -1;  ///< The side that stopped the ray, if one did.
};

/// The straight walk (Devillers, Pion and Teillaud, "Walking in a Triangulation", 2002), from a point of
/// `polygon` to `to` or to the first wall. It calls `pass(side)` for each side by which it leaves a polygon.
template <class Pass>
VOXWAY_INLINE inline RayEnd raycast(const NavMesh& navmesh, std::int32_t polygon, Vec2 from, Vec2 to,
                                    Pass pass) {
  if (from == to) return {to, polygon};
  double depth = inside_depth;
  for (std::int32_t left = 2 * navmesh.polygon_count() + 8; left > 0; --left) {
    // The line leaves by the side that runs from its right to its left. A corner on it counts as on its
    // right.
    const auto corners = navmesh.corners_of(polygon);
    const Vec2 along = to - from;
    std::size_t before = corners.size() - 1;
    std::size_t after = 0;
    const auto is_left = [&](std::size_t corner) { return int(cross(along, corners[corner] - from) > 0); };
    for (int was_left = is_left(before); after < corners.size(); before = after++) {
      if (const int is = is_left(after); is > std::exchange(was_left, is)) break;  // One branch, not two.
    }
    if (after < corners.size()) {
      const Vec2 edge = corners[after] - corners[before];
      const double beyond = cross(edge, to - corners[before]);
      if (beyond > on_cut) return {to, polygon};
      if (beyond < 0) {
        const std::int32_t side = navmesh.polygons()[polygon].first_side + std::int32_t(before);
        if (navmesh.sides()[side].twin < 0) {
          const double inside = std::max(cross(edge, from - corners[before]), 0.0);
          return {from + along * (inside / (inside - beyond)), polygon, side};
        }
        pass(side);
        polygon = navmesh.sides()[side].beyond;
        continue;
      }
      // A line along a side is never beyond that, even where it has gone on past both its ends.
      const double past = std::min(dot(along, to - corners[before]), dot(along, to - corners[after]));
      if (past <= on_cut * dot(along, along)) return {to, polygon};
    }
    // It runs along the outline, or by rounding outside it, and only grazes the polygon.
    from = navmesh.just_inside(polygon, from, depth);
    depth *= 10;
    if (from == to) return {to, polygon};
  }
  return {navmesh.nearest_in(polygon, to).at, polygon};
}

VOXWAY_INLINE inline RayEnd raycast(const NavMesh& navmesh, const Position& from, Vec2 to) {
  return raycast(navmesh, from.polygon, from.at, to, [](std::int32_t) {});
}

/// Where a straight line ends, unless it meets a wall.
inline std::optional<Position> move_straight(const NavMesh& navmesh, const Position& from, Vec2 to) {
  const RayEnd end = raycast(navmesh, from, to);
  return end.wall < 0 ? std::optional(navmesh.position(end.polygon, end.at)) : std::nullopt;
}

/// Where a point ends that loses the part of its move that is into each wall.
Position slide(const NavMesh& navmesh, const Position& from, Vec2 to);

/// Where a line ends that may run up to `tolerance` outside the navmesh, or round a corner up to the excess
/// of its fan. `at` is the position nearest to its start. Empty if it goes further out.
std::optional<Position> follow_line(const NavMesh& navmesh, Position at, Vec2 from, Vec2 to,
                                    double tolerance);

/// Finds the walls near a point or a line. It keeps its storage from one call to the next.
class WallFinder {
 public:
  struct Wall {
    std::int32_t polygon;
    std::int32_t side;
  };

  /// The one that ends where a wall starts.
  static Wall before(const NavMesh& navmesh, Wall wall) {
    for (const Side* side;
         (side = &navmesh.sides()[navmesh.previous_side(wall.polygon, wall.side)])->twin >= 0;)
      wall = {side->beyond, side->twin};
    return {wall.polygon, navmesh.previous_side(wall.polygon, wall.side)};
  }

  /// Those within `reach` of a segment, with the sides of any floor that costs more than `dearest`. The list
  /// lasts until the next call.
  const std::vector<Wall>& near(const NavMesh& navmesh, const Position& from, Vec2 to, double reach,
                                double dearest = infinity);
  /// The nearest point of any wall within `reach`.
  std::optional<Vec2> nearest(const NavMesh& navmesh, const Position& at, double reach);
  /// From the agent's centre to the true wall, which is a radius beyond the navmesh's. At most `most`.
  double clearance(const NavMesh& navmesh, const Position& at, double most);

  /// Calls `crosses(side, beyond, from, to)` for each side of a polygon, and of those that it leads on to.
  /// Sides that lead back are left out. At a wall `beyond` is negative, and the answer has to be false.
  template <class Crosses>
  void flood(const NavMesh& navmesh, std::int32_t first, Crosses crosses) {
    seen_.reset(navmesh.polygon_count());
    seen_.mark(first);
    pending_.assign(1, first);
    for (std::size_t i = 0; i < pending_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
      const std::int32_t polygon = pending_[i];
      const auto corners = navmesh.corners_of(polygon);
      for (std::size_t k = 0; k < corners.size(); ++k) {
        const std::int32_t side = navmesh.polygons()[polygon].first_side + std::int32_t(k);
        const std::int32_t beyond = navmesh.sides()[side].beyond;
        if ((beyond >= 0 && seen_.has(beyond)) ||
            !crosses(Wall{polygon, side}, beyond, corners[k], corners[k + 1 < corners.size() ? k + 1 : 0]))
          continue;
        seen_.mark(beyond);
        pending_.push_back(beyond);
      }
    }
  }

 private:
  VisitedSet seen_;
  std::vector<std::int32_t> pending_;
  std::vector<Wall> walls_;
};

}  // namespace voxway::navmesh
