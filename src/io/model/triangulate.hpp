// Polygons to triangles.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "voxway/base.hpp"

namespace voxway {

/// A closed outline. The last corner may repeat the first.
using Ring = std::vector<Point>;

/// A corner from which a fan of triangles covers the ring exactly. There is one for a convex ring, and for
/// one with a single inward corner.
std::optional<std::size_t> find_fan_hub(const Ring& ring);

/// Covers what lies inside an odd number of the rings, which share a plane: an outline and its holes, wound
/// either way. Each corner costs a step for each edge level with it, so input is held to
/// limits::polygon_corners.
std::vector<std::array<Point, 3>> triangulate(const std::vector<Ring>& rings);

}  // namespace voxway
