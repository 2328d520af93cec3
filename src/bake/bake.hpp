// From a scene to its clearance mesh. Tiles are baked in parallel (bake_tile.hpp), and then stitched
// (stitch.hpp).
#pragma once

#include <functional>
#include <memory>

#include "clearance/clearance_mesh.hpp"

namespace voxway::bake {

/// The floor ends a little outside `within` in plan.
std::shared_ptr<const clearance::ClearanceMesh> bake_mesh(const scene::Scene& scene,
                                                          const clearance::Profile& profile,
                                                          const Box& within = Box::all(),
                                                          const std::function<void(double)>& progress = {});

/// The clearance mesh of tiles that are already baked, in order of their keys.
std::shared_ptr<const clearance::ClearanceMesh> stitch_mesh(const scene::Scene& scene,
                                                            const clearance::Profile& profile,
                                                            clearance::ClearanceMesh::Tiles tiles);

}  // namespace voxway::bake
