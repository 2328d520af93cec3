// Which storey a height belongs to.
#pragma once

#include <cstddef>
#include <span>

#include "voxway/model.hpp"

namespace voxway::site {

/// How far a floor may lie under the elevation of its storey, in metres.
inline constexpr double storey_tolerance = 0.5;

/// The index of the highest of `floors` that is not above feet at `height`, or else of the lowest. They may
/// be in any order, but there must be one.
inline std::size_t floor_at(std::span<const Floor> floors, double height,
                            double tolerance = storey_tolerance) {
  const double limit = height + tolerance;
  std::size_t best = 0;
  for (std::size_t i = 1; i < floors.size(); ++i) {
    const double known = floors[best].elevation;
    const double other = floors[i].elevation;
    if (known > limit ? other < known : other > known && other <= limit) best = i;
  }
  return best;
}

/// A point along a model's own axes, turned so that Y is up.
inline Point upright(Point point, Up up) { return up == Up::y ? point : Point{point.x, point.z, -point.y}; }
/// The other way.
inline Point along_model(Point point, Up up) {
  return up == Up::y ? point : Point{point.x, 0 - point.z, point.y};
}

}  // namespace voxway::site
