// Finds an even flight of stairs among the pieces of a polygon's floor.
#pragma once

#include <optional>
#include <span>

#include "erode/height_tree.hpp"

namespace voxway::erosion {

/// Its `ramp` becomes the plane of each piece that is on one of its treads. It must not move afterwards.
void find_flight(std::span<FlatPiece> pieces, std::span<const Vec2> corners, double stride,
                 navmesh::Flight& flight);

}  // namespace voxway::erosion
