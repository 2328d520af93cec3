#include "draw/quad_surface.hpp"

#include <array>
#include <string>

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

}  // namespace

Rgb material_colour(const GridFile& grid, std::uint8_t material) {
  if (material < grid.palette.size())
    return {grid.palette[material][0], grid.palette[material][1], grid.palette[material][2]};
  return grid.materials.empty() ? Rgb{190, 198, 210} : category_colour(material);
}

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

}  // namespace voxway
