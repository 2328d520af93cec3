// Meshes as GLB files, written by tinygltf: one node and one mesh, with a primitive and a material for each
// part.
#include <tiny_gltf.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <sstream>

#include "io/mesh/mesh_writer.hpp"

namespace voxway {
namespace {

double linear_light(std::uint8_t srgb) {
  const double value = srgb / 255.0;
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

tinygltf::Material glb_material(const MeshPart& part) {
  const auto [r, g, b, opacity] = part.colour;
  tinygltf::Material material;
  material.name = part.name;
  material.pbrMetallicRoughness.baseColorFactor = {linear_light(r), linear_light(g), linear_light(b),
                                                   opacity / 255.0};
  material.pbrMetallicRoughness.metallicFactor = 0;
  if (opacity < 255) material.alphaMode = "BLEND";
  return material;
}

tinygltf::Node glb_node(const SurfaceMesh& mesh) {
  constexpr double half_root = std::numbers::sqrt2 / 2;
  const auto [x, y, z] = mesh.origin;
  tinygltf::Node node;
  node.translation = mesh.z_up ? std::vector{x, z, -y} : std::vector{x, y, z};
  if (mesh.z_up) node.rotation = {-half_root, 0, 0, half_root};
  return node;
}

/// Appends vectors or triangles to the buffer, in a view of their own. Returns the index of their accessor.
template <class T>
int add_accessor(tinygltf::Model& file, const std::vector<std::array<T, 3>>& values) {
  constexpr bool are_indices = std::is_integral_v<T>;
  std::vector<unsigned char>& buffer = file.buffers.front().data;
  tinygltf::BufferView& view = file.bufferViews.emplace_back();
  view.buffer = 0;
  view.byteOffset = buffer.size();
  view.byteLength = values.size() * sizeof(values[0]);
  view.target = are_indices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER;
  const auto* bytes = reinterpret_cast<const unsigned char*>(values.data());
  buffer.insert(buffer.end(), bytes, bytes + view.byteLength);

  tinygltf::Accessor& accessor = file.accessors.emplace_back();
  accessor.bufferView = static_cast<int>(file.bufferViews.size()) - 1;
  accessor.componentType = are_indices ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
  accessor.type = are_indices ? TINYGLTF_TYPE_SCALAR : TINYGLTF_TYPE_VEC3;
  accessor.count = values.size() * (are_indices ? 3 : 1);
  return static_cast<int>(file.accessors.size()) - 1;
}

void set_bounds(tinygltf::Accessor& accessor, const std::vector<std::array<float, 3>>& positions) {
  auto low = positions.front(), high = low;
  for (const auto& position : positions) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], position[axis]);
      high[axis] = std::max(high[axis], position[axis]);
    }
  }
  accessor.minValues.assign(low.begin(), low.end());
  accessor.maxValues.assign(high.begin(), high.end());
}

void add_primitive(tinygltf::Model& file, const MeshPart& part) {
  // glTF allows no empty mesh and no empty buffer, so the first primitive makes them.
  file.meshes.resize(1);
  file.buffers.resize(1);
  file.nodes.front().mesh = 0;

  tinygltf::Primitive& primitive = file.meshes.front().primitives.emplace_back();
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  primitive.attributes["POSITION"] = add_accessor(file, part.positions);
  set_bounds(file.accessors.back(), part.positions);
  if (!part.normals.empty()) primitive.attributes["NORMAL"] = add_accessor(file, part.normals);
  primitive.indices = add_accessor(file, part.triangles);
  primitive.material = static_cast<int>(file.materials.size());
  file.materials.push_back(glb_material(part));
}

void check_glb_size(std::size_t bytes) {
  if (bytes > std::numeric_limits<std::uint32_t>::max()) {
    throw Error("the mesh passes the 4 GB that a GLB file can hold; write a smaller mesh, or an .obj file");
  }
}

}  // namespace

std::string encode_glb(const SurfaceMesh& mesh) {
  std::size_t triples = 0;
  for (const MeshPart& part : mesh.parts)
    triples += part.positions.size() + part.normals.size() + part.triangles.size();
  check_glb_size(triples * 3 * sizeof(float));

  tinygltf::Model file;
  file.asset.version = "2.0";
  file.asset.generator = "voxway";
  file.defaultScene = 0;
  file.scenes.emplace_back().nodes = {0};
  file.nodes = {glb_node(mesh)};
  for (const MeshPart& part : mesh.parts) {
    if (!part.triangles.empty()) add_primitive(file, part);
  }
  std::ostringstream bytes;
  bytes.exceptions(std::ios::badbit);  // A stream would otherwise swallow std::bad_alloc.
  tinygltf::TinyGLTF().WriteGltfSceneToStream(&file, bytes, /*prettyPrint=*/false, /*writeBinary=*/true);
  check_glb_size(bytes.view().size());
  return std::move(bytes).str();
}

}  // namespace voxway
