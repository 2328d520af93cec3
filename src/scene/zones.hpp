// The cost of walking through weighted zones.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/box.hpp"

namespace voxway {

/// The box that a zone's feet are in. It stops short of its top, which may be the next storey's floor.
Box zone_extent(const Box& zone);

/// A box, or a convex piece of floor with the air just over it.
struct CostZone {
  static constexpr std::uint32_t alone = UINT32_MAX;

  Box box;  ///< The zone itself if it has no outline, and otherwise its bounds.
  double cost = 1;
  std::vector<Vec2> outline = {};
  Plane floor = {};
  double depth = 0;  ///< How far over `floor` it reaches.
  std::uint32_t area =
      alone;  ///< The pieces of one area have one cost, which counts once where they overlap.

  /// `depth` should be a step, since a route passes over the nosings of stairs.
  static CostZone on_floor(std::span<const Vec2> outline, const Plane& floor, double depth, double cost,
                           std::uint32_t area);

  /// The part of a segment that is inside, in shares of it.
  [[nodiscard]] Interval inside(Point from, Point to) const;
};

/// The length of a segment, with each metre weighted by all the zones that it is in.
double weighted_length(std::span<const CostZone> zones, Point from, Point to);
double weighted_length(std::span<const CostZone> zones, std::span<const Point> line);

}  // namespace voxway
