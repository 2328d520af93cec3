// The quads of a voxel mesh as coloured triangles.
#pragma once

#include <span>

#include "draw/picture.hpp"
#include "io/mesh/mesh_writer.hpp"
#include "voxway/io.hpp"

namespace voxway {

/// The colour in the file's palette, or else one that tells the material from others.
Rgb material_colour(const GridFile& grid, std::uint8_t material);

/// One part for each material that the quads of `grid` have.
SurfaceMesh surface_of(std::span<const Quad> quads, const GridFile& grid);

}  // namespace voxway
