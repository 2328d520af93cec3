// The nearest place where a disc fits, along connected floor.
#pragma once

#include <optional>

#include "navmesh/location.hpp"

namespace voxway {

/// The standing place nearest to `target` in plan, within `reach` of it, that is in sight of `origin`.
/// If `allowed` is not empty, it is in a triangle whose entry there is set.
std::optional<Location> nearest_standing(const NavMesh& navmesh, const Location& origin, Vec2 target,
                                         double radius, double reach,
                                         std::span<const std::uint8_t> allowed = {});

}  // namespace voxway
