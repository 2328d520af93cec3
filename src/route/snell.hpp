// Snell's law: where a way from one price into another crosses the border between them.
#pragma once

#include <algorithm>
#include <cmath>

#include "geometry/polygon.hpp"

namespace voxway::route {

/// An end of such a way, and the weight of the floor between it and the border.
struct WeightedEnd {
  Vec2 at;
  double weight;
};

/// The share of `along`, from `origin`, at which the way costs about least. It is exact where the cheaper end
/// is far, or on the border.
inline double refraction(Vec2 origin, Vec2 along, WeightedEnd first, WeightedEnd second) {
  constexpr int rounds = 2;
  if (first.weight < second.weight) std::swap(first, second);
  const double inverse = 1 / dot(along, along);
  const auto in_shares = [&](Vec2 at) {
    return Vec2{dot(at - origin, along), cross(along, at - origin)} * inverse;
  };
  const Vec2 dear = in_shares(first.at);
  const Vec2 cheap = in_shares(second.at);
  const double sine =
      second.weight * (cheap.x - dear.x) / (first.weight * (distance({dear.x, 0}, cheap) + in_line));
  const auto [low, high] = std::minmax(dear.x, cheap.x);
  double share = std::clamp(dear.x + std::abs(dear.z) * sine / std::sqrt(1 - sine * sine), low, high);
  // Weiszfeld's iteration, each round of which lowers the cost.
  for (int i = 0; i < rounds; ++i) {
    const double to_dear = first.weight * (distance({share, 0}, cheap) + in_line);
    const double to_cheap = second.weight * (distance({share, 0}, dear) + in_line);
    share = (to_dear * dear.x + to_cheap * cheap.x) / (to_dear + to_cheap);
  }
  return share;
}

}  // namespace voxway::route
