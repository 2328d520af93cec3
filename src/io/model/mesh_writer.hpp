// Triangle meshes as the bytes of OBJ and GLB files.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "voxway/base.hpp"

namespace voxway {

/// Triangles of one colour.
struct MeshPart {
  std::string name;  ///< Of its material: one word, unlike that of any other part.
  std::array<std::uint8_t, 4> colour = {200, 200, 200, 255};  ///< sRGB, and opacity.
  std::vector<std::array<float, 3>> positions = {};           ///< From SurfaceMesh::origin.
  std::vector<std::array<float, 3>> normals = {};            ///< Of length 1: one for each position, or none.
  std::vector<std::array<std::uint32_t, 3>> triangles = {};  ///< Anticlockwise as seen from the front.
};

struct SurfaceMesh {
  std::vector<MeshPart> parts = {};
  Point origin = {};  ///< Added to each position, so that floats lose nothing far from (0, 0, 0).
  bool z_up = false;  ///< Has a GLB's node turn the mesh upright, since Y is up there. OBJ ignores it.
};

/// With a `material_file`, parts refer to their colours in it. Write encode_mtl's bytes under that name.
std::string encode_obj(const SurfaceMesh& mesh, const std::string& material_file = {});
std::string encode_mtl(const SurfaceMesh& mesh);

/// Throws Error above the format's limit of 4 GB.
std::string encode_glb(const SurfaceMesh& mesh);

}  // namespace voxway
