// A clearance mesh's floor as a few flat patches on a lattice. They are all the geometry that a compact world
// keeps.
//
// Invariant: where the floor ends, a patch's edge is marked as a wall. With a face standing on each such
// edge, a bake that takes all the patches as floor finds the same clearance mesh, to within a step of the
// lattice.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "clearance/clearance_mesh.hpp"

namespace voxway::bake {

/// Joined triangles of one plane and one object.
struct FloorPatch {
  /// Metres between lattice points. Two edges that met stay within `plan_tolerance` of each other.
  static constexpr double spacing = 1.0 / 8192;

  struct Corner {
    std::int64_t x = 0;
    std::int64_t z = 0;
    bool wall = false;  ///< The edge that starts here is one.
  };

  std::uint32_t object = scene::no_object;
  float height = 0;  ///< At its first corner.
  std::array<float, 2> gradient = {};
  std::vector<std::array<Corner, 3>> triangles = {};

  [[nodiscard]] Point point_of(Corner corner) const {
    const Corner first = triangles[0][0];
    const double rise = gradient[0] * double(corner.x - first.x) + gradient[1] * double(corner.z - first.z);
    return {double(corner.x) * spacing, height + rise * spacing, double(corner.z) * spacing};
  }
};

std::vector<FloorPatch> find_floor_patches(const clearance::ClearanceMesh& clearance);

}  // namespace voxway::bake
