// A breadth-first flood of the triangles that a body can reach from a location, and the best points among
// them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "path/query.hpp"

namespace voxway {

class Reach {
 public:
  /// Without `rides`, on foot alone.
  Reach(const PathQuery& query, const clearance::FloorPoint& from, std::optional<PathQuery::Rides> rides);

  [[nodiscard]] bool has(const clearance::FloorPoint& location) const { return has_[location.triangle] != 0; }
  [[nodiscard]] const std::vector<std::int32_t>& triangles() const { return triangles_; }
  /// The standing place that is nearest to a point. One on the point's own storey is preferred.
  [[nodiscard]] clearance::FloorPoint closest_to(Point goal) const;
  /// A standing place that is no more than `within` from the first, chosen evenly by area.
  [[nodiscard]] clearance::FloorPoint random_location(std::uint64_t seed, double within) const;

 private:
  const PathQuery& query_;
  clearance::FloorPoint first_;
  std::vector<std::uint8_t> has_;
  std::vector<std::int32_t> triangles_;
};

/// A distance in which another storey counts as far away.
double storey_distance(Point a, Point b);

}  // namespace voxway
