// Moves a point to the nearest place where a disc fits.
#pragma once

#include <optional>

#include "navmesh/location.hpp"

namespace voxway {

/// The standing place nearest to `target` in plan, within `reach` of it, that is in sight of `origin`.
/// If `allowed` is not empty, it is in a triangle whose entry there is set.
std::optional<Location> nearest_standing(const NavMesh& navmesh, const Location& origin, Vec2 target,
                                         double radius, double reach,
                                         std::span<const std::uint8_t> allowed = {});

/// The box in which floor is looked for, to snap a point by at most `reach`.
Box snap_range(Point point, double reach, const Profile& profile);

/// The first thing that `snap` tries: a standing place in sight of the floor that the point is on.
std::optional<Location> snap_along_floor(const NavMesh& navmesh, Point point, double radius, double reach);

/// The standing place nearest to a point in space, on its own storey and not through a wall.
std::optional<Location> snap(const NavMesh& navmesh, const Scene& scene, Point point, double radius,
                             double reach);

}  // namespace voxway
