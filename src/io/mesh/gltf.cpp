// The scene of a glTF 2.0 file: nodes, instances and meshes.
#include <draco/compression/decode.h>

#include <algorithm>
#include <numeric>

#include "io/fail.hpp"
#include "io/mesh/gltf_file.hpp"
#include "io/mesh/mesh_formats.hpp"
#include "io/mesh/model_builder.hpp"
#include "io/mesh/read_options.hpp"
#include "io/mesh/scene_graph.hpp"
#include "io/text.hpp"

namespace voxway {
namespace {

/// Points and lines, the modes below these, have no surface.
enum Mode { triangles = 4, strip = 5, fan = 6 };

bool has_surface(const JsonView& primitive) {
  return primitive["mode"].whole_or(triangles) >= triangles && primitive["attributes"]["POSITION"];
}

/// Refuses an extension that might change the geometry.
void check_extensions(const JsonView& required) {
  for (const JsonView& extension : required.items()) {
    const std::string name = lower_case(extension.text());
    const auto is_in_name = [&](std::string_view part) { return name.find(part) != std::string::npos; };
    constexpr std::array harmless{"khr_draco_mesh_compression",
                                  "khr_mesh_quantization",
                                  "ext_meshopt_compression",
                                  "ext_mesh_gpu_instancing",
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

Model unpack_draco(std::string_view packed, const JsonView& settings) {
  draco::DecoderBuffer buffer;
  buffer.Init(packed.data(), packed.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) settings.refuse("cannot be unpacked. Export the model again.");
  const draco::Mesh& mesh = *decoded.value();
  const draco::PointAttribute* positions =
      mesh.GetAttributeByUniqueId(settings["attributes"]["POSITION"].whole());
  if (positions == nullptr) settings.refuse("has no positions. Export the model again.");
  Model model;
  for (draco::PointIndex i(0); i < mesh.num_points(); ++i) {
    std::array<double, 3> at = {};
    const draco::AttributeValueIndex value = positions->mapped_index(i);
    if (value.value() >= positions->size() || !positions->ConvertValue(value, 3, at.data())) {
      settings.refuse("is damaged. Export the model again.");
    }
    add_vertex(model, {at[0], at[1], at[2]});
  }
  for (draco::FaceIndex i(0); i < mesh.num_faces(); ++i) {
    add_triangle(model, mesh.face(i)[0].value(), mesh.face(i)[1].value(), mesh.face(i)[2].value());
  }
  return model;
}

Model unpack_primitive(GltfFile& file, const JsonView& primitive) {
  if (const JsonView draco = primitive["extensions"]["KHR_draco_mesh_compression"]) {
    return unpack_draco(file.view(draco["bufferView"]), draco);
  }
  Model model;
  const std::vector<double> at = file.accessor(primitive["attributes"]["POSITION"], 3);
  for (std::size_t i = 0; i < at.size(); i += 3) add_vertex(model, {at[i], at[i + 1], at[i + 2]});
  std::vector<std::uint32_t> corners;
  if (const JsonView indices = primitive["indices"]) {
    for (const double index : file.accessor(indices, 1)) {
      corners.push_back(index >= 0 && index < 0x1p32 ? static_cast<std::uint32_t>(index) : UINT32_MAX);
    }
  } else {
    corners.resize(model.vertices.size());
    std::iota(corners.begin(), corners.end(), 0);
  }
  const std::uint64_t mode = primitive["mode"].whole_or(triangles);
  add_run(model, corners, mode == strip ? Topology::strip : mode == fan ? Topology::fan : Topology::list);
  drop_unused_vertices(model);
  return model;
}

Model unpack_mesh(GltfFile& file, const JsonView& mesh) {
  Model model;
  for (const JsonView& primitive : mesh["primitives"].items()) {
    if (!has_surface(primitive)) continue;
    add_triangles(model, within(primitive.path(), [&] { return unpack_primitive(file, primitive); }), {});
  }
  return model;
}

SceneGraph::Shape describe_mesh(const JsonView& json, const JsonView& mesh) {
  SceneGraph::Shape shape{mesh["name"].text_or("")};
  for (const JsonView& primitive : mesh["primitives"].items()) {
    if (!has_surface(primitive)) continue;
    const JsonView counted =
        primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
    const auto corners = static_cast<double>(json["accessors"].at(counted.whole())["count"].whole());
    shape.size += primitive["mode"].whole_or(triangles) == triangles ? corners / 3 : corners;
  }
  return shape;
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

void add_nodes(GltfFile& file, SceneGraph& scene) {
  const JsonView nodes = file.json()["nodes"];
  scene.nodes.resize(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const JsonView source = nodes.at(i);
    SceneGraph::Node node{source["name"].text_or(""), transform_of(source)};
    for (const JsonView& child : source["children"].items()) node.children.push_back(child.whole());
    if (source["mesh"]) node.shapes = {source["mesh"].whole()};
    add_instances(file, source["extensions"]["EXT_mesh_gpu_instancing"]["attributes"], node, scene);
    scene.nodes[i] = std::move(node);
  }
}

/// The nodes of a scene; in a file without scenes, those that have no parent.
std::vector<std::size_t> roots_of(const JsonView& scenes, std::uint64_t chosen, const SceneGraph& scene) {
  std::vector<std::size_t> roots;
  if (scenes.size() > 0) {
    for (const JsonView& node : scenes.at(chosen)["nodes"].items()) roots.push_back(node.whole());
    return roots;
  }
  std::vector<bool> is_child(scene.nodes.size());
  for (const SceneGraph::Node& node : scene.nodes) {
    for (const std::size_t child : node.children) {
      if (child < is_child.size()) is_child[child] = true;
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
  for (const JsonView& mesh : meshes.items()) graph.shapes.push_back(describe_mesh(file.json(), mesh));
  add_nodes(file, graph);
  graph.root = {.transform = Transform::scaling(scale),
                .children = roots_of(file.json()["scenes"], scene, graph)};
  return flatten(graph, options, [&](std::size_t shape) { return unpack_mesh(file, meshes.at(shape)); });
}

Model parse_gltf(std::string bytes, const ReadOptions& options, const ReadNamed& read_named) {
  GltfFile file(std::move(bytes), read_named);
  check_extensions(file.json()["extensionsRequired"]);
  return read_gltf_scene(file, file.json()["scene"].whole_or(0), metres_per_unit(options), options);
}

}  // namespace voxway
