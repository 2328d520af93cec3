// Moves a point to the nearest place where a disc fits.
#pragma once

#include <optional>

#include "navmesh/location.hpp"

namespace voxway {

/// The standing place nearest to `target` in plan, within `reach` of it, that is in sight of `origin`.
/// If `allowed` is not empty, it is in a triangle whose entry there is set.
std::optional<Spot> nearest_standing(const Ground& ground, const Spot& origin, Vec2 target, double radius,
                                     double reach, std::span<const std::uint8_t> allowed = {});

/// The point of a convex polygon that is nearest to `point`, moved just inside.
Vec2 nearest_inside(std::span<const Vec2> polygon, Vec2 point);

/// The box in which floor is looked for, to snap a point by at most `reach`.
Box snap_range(Point point, double reach, const Profile& profile);

/// The first thing that `snap` tries: a standing place in sight of the floor that the point is on.
std::optional<Spot> snap_along_floor(const Ground& ground, Point point, double radius, double reach);

/// The standing place nearest to a point in space, on its own storey and not through a wall.
std::optional<Spot> snap(const Ground& ground, const Source& source, Point point, double radius,
                         double reach);

}  // namespace voxway
