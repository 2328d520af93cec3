// The nearest place where a disc fits, along connected floor.
#pragma once

#include <optional>

#include "clearance/floor_point.hpp"

namespace voxway {

/// The standing place nearest to `target` in plan, within `reach` of it, that is in sight of `origin`.
/// If `allowed` is not empty, it is in a triangle whose entry there is set.
std::optional<clearance::FloorPoint> nearest_standing(const clearance::ClearanceMesh& clearance,
                                                      const clearance::FloorPoint& origin, Vec2 target,
                                                      double radius, double reach,
                                                      std::span<const std::uint8_t> allowed = {});

}  // namespace voxway
