// Meshes as GLB files (glTF 2.0, chapter 4): one node and one mesh, with a primitive and a material for each
// part.
#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <numbers>
#include <string_view>

#include "io/model/mesh_writer.hpp"

namespace voxway {
namespace {

double linear_light(std::uint8_t srgb) {
  const double value = srgb / 255.0;
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

nlohmann::json glb_material(const MeshPart& part) {
  const auto [r, g, b, opacity] = part.colour;
  const std::array colour = {linear_light(r), linear_light(g), linear_light(b), opacity / 255.0};
  return {{"name", part.name},
          {"pbrMetallicRoughness", {{"baseColorFactor", colour}, {"metallicFactor", 0}}},
          {"alphaMode", opacity < 255 ? "BLEND" : "OPAQUE"}};
}

nlohmann::json glb_node(const SurfaceMesh& mesh) {
  constexpr double half_root = std::numbers::sqrt2 / 2;
  const auto [x, y, z] = mesh.origin;
  if (!mesh.z_up) return {{"translation", {x, y, z}}};
  return {{"translation", {x, z, -y}}, {"rotation", {-half_root, 0, 0, half_root}}};
}

/// It refers to the arrays of the mesh, which are copied once, into the file.
class GlbWriter {
 public:
  explicit GlbWriter(const SurfaceMesh& mesh) {
    json_["asset"] = {{"version", "2.0"}, {"generator", "voxway"}};
    json_["scene"] = 0;
    json_["scenes"][0]["nodes"][0] = 0;
    json_["nodes"][0] = glb_node(mesh);
    // glTF allows no empty mesh and no empty buffer.
    for (const MeshPart& part : mesh.parts) {
      if (!part.triangles.empty()) add_primitive(part);
    }
    if (views_.empty()) return;
    json_["nodes"][0]["mesh"] = 0;
    json_["buffers"][0]["byteLength"] = buffer_size_;
  }

  [[nodiscard]] std::string bytes() const {
    constexpr std::size_t file_header = 12, chunk_header = 8, version = 2;
    std::string text = json_.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::uint64_t size =
        file_header + chunk_header + text.size() + (views_.empty() ? 0 : chunk_header + buffer_size_);
    if (size > std::numeric_limits<std::uint32_t>::max())
      throw Error("the mesh passes the 4 GB that a GLB file can hold; write a smaller mesh, or an .obj file");
    std::string file;
    file.reserve(size);
    file.append("glTF").append(word(version)).append(word(size));
    file.append(word(text.size())).append("JSON").append(text);
    if (!views_.empty()) file.append(word(buffer_size_)).append("BIN\0", 4);
    for (const std::string_view view : views_) file.append(view);
    return file;
  }

 private:
  /// glTF's numbers for these.
  enum { unsigned_int = 5125, single_float = 5126, array_buffer = 34962, element_array_buffer = 34963 };

  static std::string word(std::uint64_t value) {
    return {char(value), char(value >> 8), char(value >> 16), char(value >> 24)};
  }

  /// Appends vectors or triangles to the buffer, in a view of their own. Returns the index of their accessor.
  template <class T>
  std::size_t add_accessor(const std::vector<std::array<T, 3>>& values) {
    constexpr bool are_indices = std::is_integral_v<T>;
    const std::size_t index = views_.size(), size = values.size() * sizeof(values[0]);
    views_.emplace_back(reinterpret_cast<const char*>(values.data()), size);
    json_["bufferViews"][index] = {{"buffer", 0},
                                   {"byteOffset", buffer_size_},
                                   {"byteLength", size},
                                   {"target", int{are_indices ? element_array_buffer : array_buffer}}};
    json_["accessors"][index] = {{"bufferView", index},
                                 {"componentType", int{are_indices ? unsigned_int : single_float}},
                                 {"type", are_indices ? "SCALAR" : "VEC3"},
                                 {"count", values.size() * (are_indices ? 3 : 1)}};
    buffer_size_ += size;
    return index;
  }

  std::size_t add_positions(const std::vector<std::array<float, 3>>& positions) {
    auto low = positions.front(), high = low;
    for (const auto& position : positions) {
      for (int axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(low[axis], position[axis]);
        high[axis] = std::max(high[axis], position[axis]);
      }
    }
    const std::size_t index = add_accessor(positions);
    json_["accessors"][index]["min"] = low;
    json_["accessors"][index]["max"] = high;
    return index;
  }

  void add_primitive(const MeshPart& part) {
    nlohmann::json primitive;
    primitive["attributes"]["POSITION"] = add_positions(part.positions);
    if (!part.normals.empty()) primitive["attributes"]["NORMAL"] = add_accessor(part.normals);
    primitive["indices"] = add_accessor(part.triangles);
    primitive["material"] = json_["materials"].size();
    json_["materials"].push_back(glb_material(part));
    json_["meshes"][0]["primitives"].push_back(std::move(primitive));
  }

  nlohmann::json json_;
  std::vector<std::string_view> views_;
  std::uint64_t buffer_size_ = 0;
};

}  // namespace

std::string encode_glb(const SurfaceMesh& mesh) { return GlbWriter(mesh).bytes(); }

}  // namespace voxway
