// Chooses a mesh's reader by its extension, and checks what that gives.
#include <cmath>
#include <functional>
#include <map>
#include <string>
#include <utility>

#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/mesh/cloud_check.hpp"
#include "io/mesh/mesh_formats.hpp"
#include "io/mesh/unit_check.hpp"
#include "io/model/model_builder.hpp"
#include "voxway/io.hpp"

namespace voxway {
namespace {

using MeshParser = std::function<Model(std::string, const ReadOptions&)>;

/// Empty if the file is no 3D model.
MeshParser mesh_parser(const std::string& path) {
  const MeshParser gltf = [path](std::string bytes, const ReadOptions& options) {
    return parse_gltf(std::move(bytes), options, files_beside(path));
  };
  std::map<std::string, MeshParser> parsers{{".obj", parse_obj}, {".stl", parse_stl}, {".ply", parse_ply},
                                            {".xyz", parse_xyz}, {".pcd", parse_pcd}, {".dae", parse_dae},
                                            {".fbx", parse_fbx}, {".gltf", gltf},     {".glb", gltf}};
  return parsers[extension_of(path)];
}

void set_gap_of_cloud(ModelFile& file) {
  constexpr double widest_guess = 0.3;  // A wider gap could be a true hole.
  const double spacing = floor_spacing(file.model);
  if (spacing <= 1.2 * BakeOptions().gap) return;
  // The points of a scan are not evenly spaced.
  const double gap = std::ceil(150 * spacing) / 100;
  if (gap <= widest_guess) {
    file.gap = gap;
  } else {
    file.warnings.push_back(
        fmt::format("its floor's points are about {:.2f} m apart. Give a --gap wider than that.", spacing));
  }
}

}  // namespace

ModelFile finish_mesh(Model model, const std::string& extension, const ReadOptions& options) {
  const bool is_cloud = model.triangles.empty() && !model.vertices.empty() &&
                        (extension == ".ply" || extension == ".xyz" || extension == ".pcd");
  if (model.triangles.empty() && !is_cloud) {
    fail(options.exclude.empty()
             ? fmt::runtime("there are no faces in it. Export the model again, as a mesh.")
             : fmt::runtime("no faces are left in it. Check the patterns of --exclude."));
  }
  if (!is_cloud) drop_unused_vertices(model);
  model.up = options.up.value_or(model.up);
  if (!options.unit) check_unit(model);
  ModelFile file = {std::move(model)};
  if (!options.up && (is_cloud ? cloud_lies_on_its_side(file.model) : lies_on_its_side(file.model))) {
    file.warnings.emplace_back(
        "it seems to lie on its side: most of its area faces along Z. If Z is up, give --up z.");
  } else if (is_cloud) {
    set_gap_of_cloud(file);
  }
  return file;
}

bool is_mesh_file(const std::string& path) { return mesh_parser(path) != nullptr; }

ModelFile read_mesh_file(const std::string& path, const ReadOptions& options) {
  const MeshParser parse = mesh_parser(path);
  if (!parse)
    fail(
        "{}: its extension names no mesh or point cloud. Use .glb .gltf .obj .stl .ply .fbx .dae .pcd or "
        ".xyz.",
        path);
  std::string bytes = read_file(path);
  return within(path,
                [&] { return finish_mesh(parse(std::move(bytes), options), extension_of(path), options); });
}

}  // namespace voxway
