// Joins eroded regions into one mesh.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "erode/region.hpp"
#include "navmesh/navmesh.hpp"

namespace voxway::erosion {

struct PlacedRegion {
  std::shared_ptr<const Region> region;
  std::span<const std::int32_t> triangles;  ///< Its own, as the clearance mesh numbers them now.
};

/// The polygons of each region in turn. Along an edge between two regions, they are joined wherever both have
/// floor.
navmesh::NavMesh::Parts join_seams(const clearance::ClearanceMesh& clearance,
                                   std::span<const PlacedRegion> regions);

}  // namespace voxway::erosion
