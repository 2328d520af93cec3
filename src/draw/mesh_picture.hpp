// A voxel mesh, seen from a corner.
#pragma once

#include <span>

#include "voxway/draw.hpp"

namespace voxway {

/// The quads of `grid` in an isometric view from above, with the outline of each. `up` is y or z.
Picture draw_quads(std::span<const Quad> quads, const GridFile& grid, Axis up);

}  // namespace voxway
