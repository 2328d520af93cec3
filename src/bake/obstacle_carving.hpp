// The quick way to add obstacles to a ground: as holes in its corridor graph, with no tile baked again.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "navmesh/navmesh.hpp"

namespace voxway {

/// An obstacle that a body can only go round takes its outline out of the floor, and changes nothing else.
/// Floor from which the body might step onto one, or pass under only part of it, is in doubt, with all that
/// it can walk to from there. So are the obstacles' tops and insides. Away from these, routes are those of a
/// ground that was baked with the obstacles.
struct Stamping {
  std::shared_ptr<const Ground> ground;
  std::vector<Box> doubts;

  /// Whether no floor in a box is in doubt.
  [[nodiscard]] bool is_sure(const Box& box) const;
};

/// Empty if the prisms are too many or too thin, or leave too much in doubt.
std::optional<Stamping> stamp(const Ground& bare, std::vector<Prism> prisms, double radius);

}  // namespace voxway
