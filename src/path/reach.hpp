// All that can be reached from a spot, and the best points in it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "path/query.hpp"

namespace voxway {

class Reach {
 public:
  /// Without `rides`, on foot alone.
  Reach(const Network& network, const Spot& from, std::optional<Network::Rides> rides);

  [[nodiscard]] bool has(const Spot& spot) const { return has_[spot.triangle] != 0; }
  [[nodiscard]] const std::vector<std::int32_t>& triangles() const { return triangles_; }
  /// The standing place that is nearest to a point. One on the point's own storey is preferred.
  [[nodiscard]] Spot closest_to(Point goal) const;
  /// A standing place, chosen evenly by area.
  [[nodiscard]] Spot random_spot(std::uint64_t seed) const;

 private:
  const Network& network_;
  Spot first_;
  std::vector<std::uint8_t> has_;
  std::vector<std::int32_t> triangles_;
};

/// A distance in which another storey counts as far away.
double storey_distance(Point a, Point b);

}  // namespace voxway
