// Shapes placed by a hierarchy of nodes, as glTF, COLLADA, FBX, IFC and MagicaVoxel have them.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "io/limits.hpp"
#include "io/model/transform.hpp"
#include "voxway/io.hpp"

namespace voxway {

struct SceneGraph {
  struct Node {
    std::string name = {};
    Transform transform = {};
    std::vector<std::size_t> children = {};  ///< A node may have several parents.
    std::vector<std::size_t> shapes = {};
    std::string id = {};  ///< Becomes Object::id.
  };
  struct Shape {
    std::string name = {};
    double size = 0;         ///< Its triangles or voxels, as far as is known before it is unpacked.
    bool is_placed = false;  ///< It is where it belongs, as a skinned mesh is. Only the root moves it.
  };

  std::vector<Node> nodes;
  std::vector<Shape> shapes;
  Node root;
};

/// `label` is named after the nearest node that has a name, and has the names of the others as aliases.
using PlaceShape = std::function<void(std::size_t shape, const Transform& transform, const Object& label)>;

/// Calls `place` for each use of a shape that is not excluded. Before the first call
/// it refuses a loop, a missing node, and shapes whose sizes add up to more than `limit`.
void place_shapes(const SceneGraph& scene, const ReadOptions& options, const Limit& limit,
                  const PlaceShape& place);

/// All of a scene's triangles. `unpack(shape)` is called once for each shape in use. The names of its objects
/// are those of materials, and become aliases.
Model flatten(const SceneGraph& scene, const ReadOptions& options,
              const std::function<Model(std::size_t)>& unpack);

}  // namespace voxway
