// A live obstacle as triangles.
#pragma once

#include "scene/local_frame.hpp"
#include "scene/scene.hpp"
#include "voxway/world.hpp"

namespace voxway {

/// A cylinder's outline is a polygon around it, at most 3 mm outside.
scene::Body body_of(const Obstacle& obstacle, const scene::LocalFrame& frame);

}  // namespace voxway
