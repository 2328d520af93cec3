// The triangles of a glTF mesh, in the pose that the file gives it.
#pragma once

#include <vector>

#include "io/mesh/gltf_file.hpp"
#include "io/model/transform.hpp"

namespace voxway {

struct MeshPose {
  std::vector<double> weights = {};    ///< Of its morph targets.
  std::vector<Transform> joints = {};  ///< From the mesh into the scene. Empty if it has no skin.
};

/// Its objects are named after its materials.
Model unpack_mesh(GltfFile& file, const JsonView& mesh, const MeshPose& pose);

/// How many triangles the accessors promise.
double count_triangles(const JsonView& json, const JsonView& mesh);

}  // namespace voxway
