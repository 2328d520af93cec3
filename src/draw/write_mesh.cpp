// Saves the quads of a voxel mesh as coloured triangles, or as a picture.
#include <algorithm>
#include <array>
#include <filesystem>
#include <string>

#include "draw/mesh_picture.hpp"
#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/model/mesh_writer.hpp"

namespace voxway {
namespace {

constexpr std::size_t material_count = 256;

std::array<float, 3> as_floats(Cell c) {
  return {static_cast<float>(c.x), static_cast<float>(c.y), static_cast<float>(c.z)};
}

MeshPart empty_part(const GridFile& grid, std::uint8_t material, std::size_t quads) {
  const Rgb colour = material_colour(grid, material);
  const std::uint8_t opacity = material < grid.palette.size() ? grid.palette[material][3] : 255;
  MeshPart part = {"material_" + std::to_string(material), {colour.r, colour.g, colour.b, opacity}};
  part.positions.reserve(4 * quads);
  part.normals.reserve(4 * quads);
  part.triangles.reserve(2 * quads);
  return part;
}

/// One part for each material that the quads have.
SurfaceMesh surface_of(std::span<const Quad> quads, const GridFile& grid) {
  std::array<std::size_t, material_count> counts = {}, part_of = {};
  for (const Quad& quad : quads) ++counts[quad.material];
  SurfaceMesh surface;
  for (std::size_t material = 0; material < material_count; ++material) {
    part_of[material] = surface.parts.size();
    if (counts[material] > 0) surface.parts.push_back(empty_part(grid, material, counts[material]));
  }
  for (const Quad& quad : quads) {
    MeshPart& part = surface.parts[part_of[quad.material]];
    const auto first = static_cast<std::uint32_t>(part.positions.size());
    for (const Cell corner : quad.corners()) part.positions.push_back(as_floats(corner));
    part.normals.insert(part.normals.end(), 4, as_floats(quad.normal()));
    part.triangles.push_back({first, first + 1, first + 2});
    part.triangles.push_back({first, first + 2, first + 3});
  }
  return surface;
}

/// The colours of an OBJ file go into a .mtl file of the same name.
void write_obj(const std::string& path, const SurfaceMesh& surface, bool has_materials) {
  if (!has_materials) return write_file(path, encode_obj(surface));
  std::string name = std::filesystem::path(path).stem().string() + ".mtl";
  // OBJ reads a space as the end of a name.
  std::ranges::replace_if(name, [](unsigned char letter) { return letter <= ' ' || letter == '#'; }, '_');
  const std::string text = encode_obj(surface, name);
  write_file(beside(path, name), encode_mtl(surface));
  write_file(path, text);
}

}  // namespace

void write_mesh(const std::string& path, std::span<const Quad> quads, const GridFile& grid, Axis up) {
  const std::string extension = output_extension(path, "a mesh", {".glb", ".obj", ".png"});
  if (extension == ".png") return write_picture(path, draw_quads(quads, grid, up));
  SurfaceMesh surface = surface_of(quads, grid);
  surface.z_up = up == Axis::z;
  if (extension == ".glb") return write_file(path, within(path, [&] { return encode_glb(surface); }));
  write_obj(path, surface, !grid.materials.empty());
}

}  // namespace voxway
