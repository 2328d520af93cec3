// A live obstacle as triangles.
#pragma once

#include "scene/scene.hpp"
#include "voxway/world.hpp"
#include "world/local_frame.hpp"

namespace voxway {

/// A cylinder's outline is a polygon around it, at most 3 mm outside.
Body body_of(const Obstacle& obstacle, const LocalFrame& frame);

}  // namespace voxway
