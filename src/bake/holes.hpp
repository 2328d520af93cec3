// Cuts convex holes in a component, and mends its triangulation around them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "navmesh/component.hpp"
#include "navmesh/profile.hpp"

namespace voxway {

struct Hole {
  std::span<const Vec2> outline;
  std::vector<std::int32_t> triangles;  ///< Those that it cuts. A component may pass over itself.
};

/// The height of the floor at a point of one of the uncut triangles.
using FloorHeight = std::function<double(std::int32_t triangle, Vec2 at)>;

/// What is left of a component, which may be in several parts. Only the triangles near a hole are worked on.
Component cut_holes(std::shared_ptr<const Component> whole, std::span<const Hole> holes,
                    const FloorHeight& floor_height, const Profile& profile);

}  // namespace voxway
