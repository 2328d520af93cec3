// Chooses a model's reader by its extension.
#include <map>
#include <new>

#include "io/building/ifc.hpp"
#include "io/building/site_file.hpp"
#include "io/building/unit_check.hpp"
#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/grid/grid_model.hpp"
#include "io/grid/vox.hpp"
#include "io/map/map_formats.hpp"
#include "io/mesh/mesh_formats.hpp"
#include "io/mesh/model_builder.hpp"
#include "io/text.hpp"
#include "voxway/io.hpp"

namespace voxway {
namespace {

using MeshParser = std::function<Model(std::string, const ReadOptions&)>;

ReadNamed files_beside(const std::string& path) {
  return [path](const std::string& name) { return read_file(beside(path, name)); };
}

/// Empty if the file is no 3D model.
MeshParser mesh_parser(const std::string& path) {
  const MeshParser gltf = [path](std::string bytes, const ReadOptions& options) {
    return parse_gltf(std::move(bytes), options, files_beside(path));
  };
  std::map<std::string, MeshParser> parsers{{".obj", parse_obj}, {".stl", parse_stl}, {".ply", parse_ply},
                                            {".xyz", parse_xyz}, {".pcd", parse_pcd}, {".dae", parse_dae},
                                            {".fbx", parse_fbx}, {".ifc", parse_ifc}, {".ifczip", parse_ifc},
                                            {".gltf", gltf},     {".glb", gltf}};
  return parsers[extension_of(path)];
}

Model finish_mesh(Model model, const std::string& extension, const ReadOptions& options) {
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
  return model;
}

/// The axes of a map are part of its format.
Model finish_map(Model model, const ReadOptions& options) {
  if (options.up && options.up != model.up) fail("a map has its own up axis. Leave out --up.");
  return model;
}

ModelFile read_any(const std::string& path, const ReadOptions& options, bool in_site);

ModelFile parse_json_object(const std::string& path, std::string_view text, const ReadOptions& options,
                            bool in_site) {
  const JsonView document = JsonView::parse(text);
  if (extension_of(path) == ".geojson" || document["type"].spelling().starts_with("Feature")) {
    return {finish_map(parse_geojson(document, options), options)};
  }
  if (document["nodes"] && document["edges"]) fail("this is a waypoint graph. Use voxway search on it.");
  if (in_site) fail("this is a site file. Name the model itself.");
  const SiteSources sources{[&](const std::string& name, const ReadOptions& merged) {
                              return read_any(beside(path, name), merged, true);
                            },
                            [&](const std::string& name) { return read_grid(beside(path, name)); }};
  return parse_site(document, options, sources);
}

ModelFile read_any(const std::string& path, const ReadOptions& options, bool in_site) {
  const std::string extension = extension_of(path);
  if (extension == ".vxw")
    fail("{}: this is a bake, not a model. Name the file that it was baked from.", path);
  if (const MeshParser parse = mesh_parser(path)) {
    std::string bytes = read_file(path);
    return {within(path, [&] { return finish_mesh(parse(std::move(bytes), options), extension, options); })};
  }
  if (extension == ".yaml" || extension == ".yml") {
    std::string bytes = read_file(path);
    return {within(path,
                   [&] { return finish_map(parse_ros_map(std::move(bytes), files_beside(path)), options); })};
  }
  if (extension == ".vox") {
    const std::string bytes = read_file(path);
    return within(path, [&] {
      return model_of_grid(parse_vox(bytes, options), options.up.value_or(Up::z), options.pixel);
    });
  }
  if (extension == ".json" || extension == ".geojson") {
    const std::string text = read_text(path);
    if (extension == ".geojson" || !trimmed(text).starts_with('[')) {
      return within(path, [&] { return parse_json_object(path, text, options, in_site); });
    }
  }
  if (!is_grid_extension(extension)) {
    fail(
        "{}: its extension names no known format. Use a model (.glb .gltf .obj .stl .ply .fbx .dae .ifc "
        ".ifczip), a point cloud (.ply .pcd .xyz), "
        "a plan or grid (.png .jpg .pgm .txt .csv .json .npy .map .3dmap .vox), a map (.yaml .geojson), a "
        "site "
        "file (.json) or a bake (.vxw).",
        path);
  }
  GridFile grid = read_grid(path);
  return within(path,
                [&] { return model_of_grid(std::move(grid), options.up.value_or(Up::y), options.pixel); });
}

}  // namespace

ModelFile read_model_file(const std::string& path, const ReadOptions& options) {
  try {
    return read_any(path, options, false);
  } catch (const std::bad_alloc&) {
    fail("{}: it does not fit in memory. Simplify it, or export only the part you need.", path);
  }
}

Model read_model(const std::string& path, const ReadOptions& options) {
  return read_model_file(path, options).model;
}

}  // namespace voxway
