// Obstacle carving: the quick way to add live obstacles, as holes in the triangles, with no tile baked again.
//
// Invariant: outside the boxes that it lists as uncertain, the result gives the routes of a fresh bake.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "navmesh/navmesh.hpp"

namespace voxway {

/// An obstacle that a body can only go round takes its outline out of the floor, and changes nothing else.
/// Floor from which the body might step onto one, or pass under only part of it, is uncertain, with all that
/// it can walk to from there. So are the obstacles' tops and insides. Away from these, routes are those of a
/// navmesh that was baked with the obstacles.
struct CarvedNavMesh {
  std::shared_ptr<const NavMesh> navmesh;
  std::vector<Box> uncertain;

  /// Whether no floor in a box is uncertain.
  [[nodiscard]] bool is_certain(const Box& box) const;
};

/// Empty if the prisms are too many or too thin, or leave too much uncertain.
std::optional<CarvedNavMesh> carve_obstacles(const NavMesh& base, std::vector<Prism> prisms, double radius);

}  // namespace voxway
