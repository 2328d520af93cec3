// Part of stage 1 of a tile's bake. Where a model has more triangles than its cells can show, and in a point
// cloud, a few faces stand for them: planar patches for the floor, and prisms for everything else.
#pragma once

#include <vector>

#include "bake/face.hpp"

namespace voxway::bake {

struct TileGeometry {
  std::vector<const scene::Triangle*> exact;  ///< In the order of the scene.
  std::vector<Face> faces;                    ///< They stand for all the other triangles.
};

/// The geometry of a tile that may reach into a box, and a little more.
TileGeometry replace_dense(const scene::Scene& scene, scene::TileKey key, const Box& box,
                           const FaceRules& rules);

}  // namespace voxway::bake
