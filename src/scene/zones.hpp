// The cost of walking through weighted zones.
#pragma once

#include <span>
#include <vector>

#include "geometry/box.hpp"

namespace voxway {

/// The box that a zone's feet are in. It stops short of its top, which may be the next storey's floor.
Box zone_extent(const Box& zone);

struct CostZone {
  Box box;
  double cost = 1;

  /// The part of a segment that is inside, in shares of it.
  [[nodiscard]] Interval inside(Point from, Point to) const;
};

/// The length of a segment, with each metre weighted by all the zones that it is in.
double weighted_length(std::span<const CostZone> zones, Point from, Point to);
double weighted_length(std::span<const CostZone> zones, std::span<const Point> line);

}  // namespace voxway
