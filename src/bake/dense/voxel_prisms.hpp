// The obstacles in dense geometry, as a few upright convex prisms.
#pragma once

#include <span>
#include <vector>

#include "bake/dense/planar_patches.hpp"

namespace voxway::bake {

/// Adds solid faces that block every floor that the clusters' triangles block, and little more.
void add_prisms(std::span<const Cluster> clusters, const PlanarPatches& patches, const VoxelRules& rules,
                std::vector<Face>& faces);

}  // namespace voxway::bake
