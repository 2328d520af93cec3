// What a flight pays for each metre in the priced areas.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "scene/areas.hpp"

namespace voxway::flight {

class AirPrices {
 public:
  explicit AirPrices(const std::vector<scene::Area>& areas);

  [[nodiscard]] const scene::Areas& areas() const { return areas_; }
  [[nodiscard]] double cost(Point from, Point to) const {
    return areas_.weighted_length(std::array{from, to});
  }
  /// No more than the cost of any way from a point to one of `targets`.
  [[nodiscard]] double estimate(Point from, std::span<const Point> targets) const;
  /// Whether a cube holds part of the border of an area that it is too large to steer round.
  [[nodiscard]] bool is_coarse(const Box& cube) const;

 private:
  scene::Areas areas_;
  std::vector<Box> boxes_;
  Box bargains_ = Box::none();  // Around all that costs less than 1.
  double least_weight_ = 1;
};

}  // namespace voxway::flight
