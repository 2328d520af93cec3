// A model's triangles as a GLB or OBJ file.
#include <algorithm>
#include <utility>

#include "io/file.hpp"
#include "io/model/mesh_writer.hpp"
#include "voxway/io.hpp"

namespace voxway {

void write_model(const std::string& path, const Model& model, const std::string& name) {
  const bool is_glb = output_extension(path, "a model", {".glb", ".obj"}) == ".glb";
  MeshPart part{.name = name, .triangles = model.triangles};
  // In OBJ a space or a line end would end the name.
  std::ranges::replace_if(part.name, [](unsigned char letter) { return letter <= ' '; }, '_');
  for (const Point p : model.vertices)
    part.positions.push_back({static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)});
  const SurfaceMesh mesh{.parts = {std::move(part)}, .z_up = model.up == Up::z};
  write_file(path, is_glb ? encode_glb(mesh) : encode_obj(mesh));
}

}  // namespace voxway
