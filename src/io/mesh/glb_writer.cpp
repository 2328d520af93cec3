// Meshes as GLB files, after the glTF 2.0 specification, chapters 3.6 and 4.4.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <string_view>

#include "io/json_writer.hpp"
#include "io/mesh/mesh_writer.hpp"

namespace voxway {
namespace {

double linear_light(std::uint8_t srgb) {
  const double value = srgb / 255.0;
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

template <class Numbers>
void write_numbers(JsonWriter& json, std::string_view name, const Numbers& numbers) {
  json.key(name).begin_array();
  for (const double number : numbers) json.value(number);
  json.end_array();
}

/// One array of the binary chunk. It has a buffer view and an accessor, both with its own number.
struct GlbArray {
  std::string_view bytes;
  const MeshPart* part;
  enum { positions, normals, indices } kind;
};

template <class T>
std::string_view bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// Returns the arrays that the primitives refer to.
std::vector<GlbArray> write_meshes(JsonWriter& json, const std::vector<const MeshPart*>& parts) {
  std::vector<GlbArray> arrays;
  const auto add = [&](std::string_view name, GlbArray array) {
    json.field(name, arrays.size());
    arrays.push_back(array);
  };
  json.key("meshes").begin_array().begin_object().key("primitives").begin_array();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const MeshPart* const part = parts[i];
    json.begin_object().key("attributes").begin_object();
    add("POSITION", {bytes_of(part->positions), part, GlbArray::positions});
    if (!part->normals.empty()) add("NORMAL", {bytes_of(part->normals), part, GlbArray::normals});
    json.end_object();
    add("indices", {bytes_of(part->triangles), part, GlbArray::indices});
    json.field("material", i).end_object();
  }
  json.end_array().end_object().end_array();
  return arrays;
}

void write_materials(JsonWriter& json, const std::vector<const MeshPart*>& parts) {
  json.key("materials").begin_array();
  for (const MeshPart* part : parts) {
    const auto [r, g, b, opacity] = part->colour;
    json.begin_object().field("name", part->name).key("pbrMetallicRoughness").begin_object();
    write_numbers(json, "baseColorFactor",
                  std::array{linear_light(r), linear_light(g), linear_light(b), opacity / 255.0});
    json.field("metallicFactor", 0).end_object();
    if (opacity < 255) json.field("alphaMode", "BLEND");
    json.end_object();
  }
  json.end_array();
}

void write_bounds(JsonWriter& json, const MeshPart& part) {
  auto low = part.positions.front(), high = low;
  for (const auto& position : part.positions) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], position[axis]);
      high[axis] = std::max(high[axis], position[axis]);
    }
  }
  write_numbers(json, "min", low);
  write_numbers(json, "max", high);
}

/// Returns the length of the binary chunk.
std::size_t write_arrays(JsonWriter& json, const std::vector<GlbArray>& arrays) {
  constexpr int gl_unsigned_int = 5125, gl_float = 5126, gl_array_buffer = 34962,
                gl_element_array_buffer = 34963;
  json.key("accessors").begin_array();
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    const bool indices = arrays[i].kind == GlbArray::indices;
    json.begin_object().field("bufferView", i).field("componentType", indices ? gl_unsigned_int : gl_float);
    json.field("type", indices ? "SCALAR" : "VEC3")
        .field("count", arrays[i].bytes.size() / (indices ? 4 : 12));
    if (arrays[i].kind == GlbArray::positions) write_bounds(json, *arrays[i].part);
    json.end_object();
  }
  json.end_array().key("bufferViews").begin_array();
  std::size_t length = 0;
  for (const GlbArray& array : arrays) {
    json.begin_object()
        .field("buffer", 0)
        .field("byteOffset", length)
        .field("byteLength", array.bytes.size());
    json.field("target", array.kind == GlbArray::indices ? gl_element_array_buffer : gl_array_buffer)
        .end_object();
    length += array.bytes.size();
  }
  json.end_array()
      .key("buffers")
      .begin_array()
      .begin_object()
      .field("byteLength", length)
      .end_object()
      .end_array();
  return length;
}

void write_scene(JsonWriter& json, const SurfaceMesh& mesh, bool has_triangles) {
  json.key("asset").begin_object().field("version", "2.0").field("generator", "voxway").end_object();
  json.field("scene", 0).key("scenes").begin_array().begin_object();
  json.key("nodes").begin_array().value(0).end_array().end_object().end_array();
  json.key("nodes").begin_array().begin_object();
  const Point origin = mesh.origin;
  json.field("translation", mesh.z_up ? Point{origin.x, origin.z, -origin.y} : origin);
  constexpr double half_root = std::numbers::sqrt2 / 2;
  if (mesh.z_up) write_numbers(json, "rotation", std::array{-half_root, 0.0, 0.0, half_root});
  if (has_triangles) json.field("mesh", 0);
  json.end_object().end_array();
}

std::string glb_container(std::string json, const std::vector<GlbArray>& arrays, std::size_t binary_length) {
  constexpr std::size_t file_header = 12, chunk_header = 8;
  json.append(-json.size() % 4, ' ');
  const std::size_t length =
      file_header + chunk_header + json.size() + (arrays.empty() ? 0 : chunk_header + binary_length);
  if (length > std::numeric_limits<std::uint32_t>::max()) {
    throw Error("the mesh passes the 4 GB that a GLB file can hold; write a smaller mesh, or an .obj file");
  }
  std::string bytes = "glTF";
  bytes.reserve(length);
  const auto append_number = [&](std::size_t number) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift);
  };
  append_number(2);
  append_number(length);
  append_number(json.size());
  bytes.append("JSON").append(json);
  if (arrays.empty()) return bytes;
  append_number(binary_length);
  bytes.append("BIN\0", 4);
  for (const GlbArray& array : arrays) bytes += array.bytes;
  return bytes;
}

}  // namespace

std::string encode_glb(const SurfaceMesh& mesh) {
  // glTF allows no empty list and no empty buffer.
  std::vector<const MeshPart*> parts;
  for (const MeshPart& part : mesh.parts) {
    if (!part.triangles.empty()) parts.push_back(&part);
  }
  JsonWriter json;
  write_scene(json.begin_object(), mesh, !parts.empty());
  if (parts.empty()) return glb_container(json.end_object().text(), {}, 0);
  write_materials(json, parts);
  const std::vector<GlbArray> arrays = write_meshes(json, parts);
  const std::size_t binary_length = write_arrays(json, arrays);
  return glb_container(json.end_object().text(), arrays, binary_length);
}

}  // namespace voxway
