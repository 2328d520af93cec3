// Windows that touch, or that share triangles of the base clearance mesh, are cut out and stitched in
// together.
//
// Invariant: a cluster follows from its windows alone, so it serves for as long as they do.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "clearance/clearance_mesh.hpp"
#include "patch/baked_window.hpp"

namespace voxway::patch {

/// Floor that hangs together, or that is of one base component.
struct ClusterPart {
  std::vector<const Triangulation*> meshes = {};  ///< Those of its windows that it is made of.
  std::vector<std::uint32_t> components = {};     ///< Of the base clearance mesh.
  std::vector<std::int32_t> lifted = {};          ///< Their triangles that it stands for.
  Triangulation mesh = {};  ///< Its border with the rest is marked with Boundary::lifted.
  std::shared_ptr<const clearance::Component> alone = {};  ///< In place of that, if it has no base component.
};

struct WindowCluster {
  BakedWindows windows;
  std::vector<ClusterPart> parts = {};
};

using WindowClusters = std::vector<std::shared_ptr<const WindowCluster>>;

/// Any of `spare` that has the same windows is not stitched again.
WindowClusters cluster_windows(const clearance::ClearanceMesh& base, const scene::Scene& scene,
                               const BakedWindows& windows, const WindowClusters& spare);

}  // namespace voxway::patch
