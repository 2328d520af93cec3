// Erodes a few connected triangles of the clearance mesh by themselves.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "clearance/clearance_mesh.hpp"
#include "navmesh/detail.hpp"
#include "scene/areas.hpp"

namespace voxway::erosion {

/// It names triangles and their edges by their place in its own list, so it outlasts their renumbering.
struct Region {
  struct Polygon {
    std::int32_t first_side;
    std::int32_t side_count;
    std::int32_t triangle;  ///< That its centre is in.
    double weight;
    navmesh::Detail detail;
  };

  std::vector<Polygon> polygons;
  std::vector<Vec2> corners;
  /// For each side: another of the region, `PolygonMesh::wall`, or `PolygonMesh::seam(edge)`.
  std::vector<std::int32_t> twins;
  Box bounds = Box::none();  ///< Of its triangles.
};

/// `triangles` are rising. Its polygons are cut along the borders of the priced areas.
Region erode_region(const clearance::ClearanceMesh& clearance, std::span<const std::int32_t> triangles,
                    double radius, const scene::Areas& areas);

}  // namespace voxway::erosion
