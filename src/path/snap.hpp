// Moves a point in space to the nearest place where the agent can stand.
#pragma once

#include <optional>

#include "navmesh/location.hpp"

namespace voxway {

/// The box in which floor is looked for, to snap a point by at most `reach`.
Box snap_range(Point point, double reach, const Profile& profile);

/// The first thing that `snap` tries: a standing place in sight of the floor that the point is on.
/// Empty where the scene has to be asked: off the floor, sunk in it by more than a step, or on a face.
std::optional<Location> snap_along_floor(const NavMesh& navmesh, Point point, double radius, double reach);

/// The standing place nearest to a point in space, on its own storey and not through a wall. A point on an
/// object's side, or in one that has no room for the agent, comes out of it.
std::optional<Location> snap(const NavMesh& navmesh, const Scene& scene, Point point, double radius,
                             double reach);

}  // namespace voxway
