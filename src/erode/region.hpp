// Erodes a few connected triangles of the clearance mesh by themselves.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "clearance/clearance_mesh.hpp"
#include "navmesh/navmesh.hpp"
#include "scene/areas.hpp"

namespace voxway::erosion {

struct Region {
  navmesh::Draft draft;  ///< The seam of a side is the higher of the two edges that it lies on.
  std::vector<navmesh::Detail> details;
  std::vector<std::int32_t> triangles;  ///< That the centre of each polygon is in.
};

/// `triangles` are rising. Its polygons are cut along the borders of the priced areas. Only walls within
/// `known` make bottlenecks.
Region erode_region(const clearance::ClearanceMesh& clearance, std::span<const std::int32_t> triangles,
                    double radius, const scene::Areas& areas, const Box& known);

}  // namespace voxway::erosion
