// A live obstacle as a prism, and as triangles.
#pragma once

#include <string>

#include "scene/prism.hpp"
#include "voxway/world.hpp"
#include "world/local_frame.hpp"

namespace voxway {

/// A cylinder's outline is a polygon around it, at most 3 mm outside.
Prism prism_of(const Obstacle& obstacle, const LocalFrame& frame);

Body body_of(const Obstacle& obstacle, const LocalFrame& frame);

}  // namespace voxway
