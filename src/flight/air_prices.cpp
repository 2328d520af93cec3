#include "flight/air_prices.hpp"

#include <algorithm>
#include <cmath>

namespace voxway::flight {

AirPrices::AirPrices(const std::vector<scene::Area>& areas) : areas_(areas) {
  for (const scene::Area& area : areas) {
    boxes_.push_back(area.box);
    if (area.cost >= 1) continue;
    bargains_ = bargains_.with(area.box.min).with(area.box.max);
    double weight = area.cost;
    for (const scene::Area& other : areas) {
      const bool is_same = &other == &area || (other.group == area.group && area.group != scene::Area::alone);
      if (!is_same && other.box.overlaps(area.box)) weight *= std::min(other.cost, 1.0);
    }
    least_weight_ = std::min(least_weight_, weight);
  }
}

/// A way that costs less than its length goes to a bargain and comes from one, and gains only between them.
double AirPrices::estimate(Point from, std::span<const Point> targets) const {
  const auto to_bargain = [&](Point at) {
    return distance(at, highest(bargains_.min, lowest(bargains_.max, at)));
  };
  double least = infinity;
  for (const Point target : targets) {
    const double direct = distance(from, target);
    const double outside =
        least_weight_ < 1 ? std::min(direct, to_bargain(from) + to_bargain(target)) : direct;
    least = std::min(least, std::lerp(outside, direct, least_weight_));
  }
  return least;
}

bool AirPrices::is_coarse(const Box& cube) const {
  return std::any_of(boxes_.begin(), boxes_.end(), [&](const Box& box) {
    const Point size = box.max - box.min;
    return box.overlaps(cube) && box.with(cube.min).with(cube.max) != box &&
           cube.max.x - cube.min.x > std::min({size.x, size.y, size.z}) / 2;
  });
}

}  // namespace voxway::flight
