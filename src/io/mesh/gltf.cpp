// The scene of a glTF 2.0 file: nodes, instances and meshes.

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "io/fail.hpp"
#include "io/mesh/gltf_file.hpp"
#include "io/mesh/gltf_mesh.hpp"
#include "io/mesh/mesh_formats.hpp"
#include "io/model/read_options.hpp"
#include "io/model/scene_graph.hpp"
#include "io/text.hpp"

namespace voxway {
namespace {

/// Refuses an extension that might change the geometry.
void check_extensions(const JsonView& required) {
  for (const JsonView& extension : required.items()) {
    const std::string name = lower_case(extension.text());
    const auto is_in_name = [&](std::string_view part) { return name.find(part) != std::string::npos; };
    constexpr std::array harmless{"khr_draco_mesh_compression",
                                  "khr_mesh_quantization",
                                  "ext_meshopt_compression",
                                  "ext_mesh_gpu_instancing",
                                  "khr_node_visibility",
                                  "_material",
                                  "_texture",
                                  "_light",
                                  "_technique"};
    if (std::none_of(harmless.begin(), harmless.end(), is_in_name)) {
      fail("it needs the extension {}, which is not supported. Export it without.",
           excerpt(extension.text()));
    }
  }
}

/// Scales, turns and then moves, by item `i` of each list that has one.
Transform compose(std::span<const double> t, std::span<const double> r, std::span<const double> s,
                  std::size_t i) {
  const auto point = [](std::span<const double> list, std::size_t at) {
    return Point{list[at], list[at + 1], list[at + 2]};
  };
  Transform result;
  if (3 * i < t.size()) result = Transform::moving(point(t, 3 * i));
  if (4 * i < r.size()) result = result * Transform::turning(point(r, 4 * i), r[4 * i + 3]);
  if (3 * i < s.size()) result = result * Transform::scaling(point(s, 3 * i));
  return result;
}

Transform transform_of(const JsonView& node) {
  if (const JsonView matrix = node["matrix"]) return Transform::from_columns(matrix.numbers(16, 16));
  const auto part = [&](const char* key, std::size_t size) {
    return node[key] ? node[key].numbers(size, size) : std::vector<double>();
  };
  return compose(part("translation", 3), part("rotation", 4), part("scale", 3), 0);
}

/// EXT_mesh_gpu_instancing: each instance of the mesh becomes a child of its node.
void add_instances(GltfFile& file, const JsonView& attributes, SceneGraph::Node& node, SceneGraph& scene) {
  const auto part = [&](const char* key, std::size_t width) {
    return attributes[key] ? file.accessor(attributes[key], width) : std::vector<double>();
  };
  const auto t = part("TRANSLATION", 3), r = part("ROTATION", 4), s = part("SCALE", 3);
  const std::size_t count = std::max({t.size() / 3, r.size() / 4, s.size() / 3});
  limits::instances.check(scene.nodes.size() + count);
  for (std::size_t i = 0; i < count; ++i) {
    node.children.push_back(scene.nodes.size());
    scene.nodes.push_back({.transform = compose(t, r, s, i), .shapes = node.shapes});
  }
  if (count > 0) node.shapes.clear();
}

/// Where each node is in the scene, by its parents.
class WorldTransforms {
 public:
  explicit WorldTransforms(const JsonView& nodes) : nodes_(nodes) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      for (const JsonView& child : nodes.at(i)["children"].items()) parents_[child.whole()] = i;
    }
  }

  Transform of(std::uint64_t node, std::size_t depth = 0) {
    if (const auto known = known_.find(node); known != known_.end()) return known->second;
    limits::nesting.check(depth);
    const auto parent = parents_.find(node);
    return known_[node] = (parent == parents_.end() ? Transform{} : of(parent->second, depth + 1)) *
                          transform_of(nodes_.at(node));
  }

 private:
  JsonView nodes_;
  std::map<std::uint64_t, std::uint64_t> parents_;
  std::map<std::uint64_t, Transform> known_;
};

std::vector<Transform> joints_of(GltfFile& file, const JsonView& skin, WorldTransforms& world) {
  const std::vector<double> inverses =
      skin["inverseBindMatrices"] ? file.accessor(skin["inverseBindMatrices"], 16) : std::vector<double>();
  std::vector<Transform> joints;
  for (const JsonView& joint : skin["joints"].items()) {
    const std::size_t at = 16 * joints.size();
    joints.push_back(world.of(joint.whole()) * (at < inverses.size()
                                                    ? Transform::from_columns(std::span(inverses).subspan(at))
                                                    : Transform{}));
  }
  return joints;
}

/// A shape is a mesh as it is, or as one node poses it.
using PosedMeshes = std::vector<std::pair<std::uint64_t, JsonView>>;

void add_nodes(GltfFile& file, SceneGraph& scene, PosedMeshes& posed) {
  const JsonView nodes = file.json()["nodes"];
  const std::size_t meshes = scene.shapes.size();
  scene.nodes.resize(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const JsonView source = nodes.at(i);
    if (!source["extensions"]["KHR_node_visibility"]["visible"].flag_or(true)) continue;
    SceneGraph::Node node{source["name"].text_or(""), transform_of(source)};
    if (const JsonView extras = source["extras"]; extras.is_object() && extras["id"].is_text())
      node.id = extras["id"].text();
    for (const JsonView& child : source["children"].items()) node.children.push_back(child.whole());
    if (const JsonView mesh = source["mesh"]) {
      if (mesh.whole() >= meshes) mesh.refuse("is used, but missing. Export the model again.");
      node.shapes = {mesh.whole()};
      if (source["skin"] || source["weights"]) {
        posed.emplace_back(mesh.whole(), source);
        node.shapes = {scene.shapes.size()};
        scene.shapes.push_back(scene.shapes[mesh.whole()]);
        scene.shapes.back().is_placed = static_cast<bool>(source["skin"]);
      }
    }
    add_instances(file, source["extensions"]["EXT_mesh_gpu_instancing"]["attributes"], node, scene);
    scene.nodes[i] = std::move(node);
  }
}

/// The nodes of a scene; in a file without scenes, those that have no parent.
std::vector<std::size_t> roots_of(const JsonView& json, std::uint64_t chosen) {
  const JsonView scenes = json["scenes"];
  std::vector<std::size_t> roots;
  if (scenes.size() > 0) {
    for (const JsonView& node : scenes.at(chosen)["nodes"].items()) roots.push_back(node.whole());
    return roots;
  }
  std::vector<bool> is_child(json["nodes"].size());
  for (const JsonView& node : json["nodes"].items()) {
    for (const JsonView& child : node["children"].items()) {
      if (child.whole() < is_child.size()) is_child[child.whole()] = true;
    }
  }
  for (std::size_t i = 0; i < is_child.size(); ++i) {
    if (!is_child[i]) roots.push_back(i);
  }
  return roots;
}

}  // namespace

Model read_gltf_scene(GltfFile& file, std::uint64_t scene, double scale, const ReadOptions& options) {
  const JsonView meshes = file.json()["meshes"];
  SceneGraph graph;
  PosedMeshes posed;
  for (const JsonView& mesh : meshes.items()) {
    posed.emplace_back(graph.shapes.size(), mesh);
    graph.shapes.push_back({mesh["name"].text_or(""), count_triangles(file.json(), mesh)});
  }
  add_nodes(file, graph, posed);
  graph.root = {.transform = Transform::scaling(scale), .children = roots_of(file.json(), scene)};
  std::optional<WorldTransforms> world;
  return flatten(graph, options, [&](std::size_t shape) {
    const auto& [index, poser] = posed[shape];
    const JsonView mesh = meshes.at(index);
    MeshPose pose;
    for (const JsonView& weight : (poser["weights"] ? poser : mesh)["weights"].items())
      pose.weights.push_back(weight.number());
    if (graph.shapes[shape].is_placed) {
      if (!world) world.emplace(file.json()["nodes"]);
      pose.joints = joints_of(file, file.json()["skins"].at(poser["skin"].whole()), *world);
    }
    return unpack_mesh(file, mesh, pose);
  });
}

Model parse_gltf(std::string bytes, const ReadOptions& options, const ReadNamed& read_named) {
  GltfFile file(std::move(bytes), read_named);
  check_extensions(file.json()["extensionsRequired"]);
  return read_gltf_scene(file, file.json()["scene"].whole_or(0), metres_per_unit(options), options);
}

}  // namespace voxway
