// Chooses a model's reader by its extension.
#include <filesystem>
#include <new>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "io/building/building.hpp"
#include "io/building/ifc.hpp"
#include "io/building/site_file.hpp"
#include "io/dxf/dxf.hpp"
#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/grid/grid_model.hpp"
#include "io/grid/vox.hpp"
#include "io/map/map_formats.hpp"
#include "io/mesh/mesh_formats.hpp"
#include "io/text.hpp"
#include "site/building/rooms.hpp"
#include "voxway/io.hpp"

namespace voxway {
namespace {

/// The axes of a map are part of its format.
ModelFile finish_map(ModelFile file, const ReadOptions& options) {
  if (options.up && options.up != file.model.up)
    fail("a map or a drawing has its own up axis. Leave out --up.");
  return file;
}

std::vector<ZipEntry> imdf_parts_in(const std::string& folder) {
  std::vector<ZipEntry> files;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
    const std::string name = entry.path().filename().string();
    if (is_imdf_part(name)) files.push_back({name, read_file(entry.path().string())});
  }
  return files;
}

ModelFile read_all(std::span<const std::string> paths, const ReadOptions& options, bool in_site);

ModelFile parse_json_object(const std::string& path, std::string_view text, const ReadOptions& options,
                            bool in_site) {
  const JsonView document = JsonView::parse(text);
  if (extension_of(path) == ".geojson" || document["type"].spelling().starts_with("Feature")) {
    return finish_map(parse_geojson(document, options), options);
  }
  if (document["nodes"] && document["edges"]) fail("this is a waypoint graph. Use voxway search on it.");
  if (in_site) fail("this is a site file. Name the model itself.");
  const SiteSources sources{[&](std::vector<std::string> names, const ReadOptions& merged) {
                              for (std::string& name : names) name = beside(path, name);
                              return read_all(names, merged, true);
                            },
                            [&](const std::string& name) { return read_grid(beside(path, name)); }};
  return parse_site(document, options, sources);
}

ModelFile read_any(const std::string& path, const ReadOptions& options, bool in_site) {
  const std::string extension = extension_of(path);
  if (extension == ".vxw")
    fail("{}: this is a bake, not a model. Name the file that it was baked from.", path);
  if (is_mesh_file(path)) return read_mesh_file(path, options);
  if (std::error_code missing;
      extension == ".zip" || extension == ".imdf" || std::filesystem::is_directory(path, missing)) {
    const bool is_folder = std::filesystem::is_directory(path, missing);
    const std::string bytes = is_folder ? "" : read_file(path);
    return within(path, [&] {
      return finish_map(parse_imdf(is_folder ? imdf_parts_in(path) : unzip(bytes, is_imdf_part), options),
                        options);
    });
  }
  if (extension == ".dxf" || extension == ".osm") {
    const std::string bytes = read_file(path);
    const auto parse = extension == ".dxf" ? parse_dxf : parse_osm;
    return within(path, [&] { return finish_map(parse(bytes, options), options); });
  }
  if (extension == ".yaml" || extension == ".yml") {
    std::string bytes = read_file(path);
    return within(path, [&] {
      return finish_map(
          {.model = parse_ros_map(std::move(bytes), files_beside(path), options), .is_plan = true}, options);
    });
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
        "a plan or grid (.dxf .png .jpg .pgm .txt .csv .json .npy .map .3dmap .vox), a map (.yaml .geojson "
        ".osm, "
        "or IMDF as "
        ".zip), a site file (.json) or a bake (.vxw).",
        path);
  }
  GridFile grid = read_grid(path);
  return within(path, [&] {
    return model_of_grid(std::move(grid), options.up.value_or(Up::y), options.pixel, options.thin,
                         options.find_rooms);
  });
}

Building read_part(const std::string& path, const ReadOptions& options, bool in_site) {
  const std::string extension = extension_of(path);
  if (extension != ".ifc" && extension != ".ifczip") return {read_any(path, options, in_site)};
  std::string bytes = read_file(path);
  return within(path, [&] {
    Building building = parse_ifc(std::move(bytes), options);
    // A file of rooms alone may have its slabs in another, or have its floors made from them.
    if (!building.file.model.triangles.empty() || building.bim->spaces.empty())
      building.file.model = finish_mesh(std::move(building.file.model), extension, options).model;
    return building;
  });
}

ModelFile read_all(std::span<const std::string> paths, const ReadOptions& options, bool in_site) {
  std::vector<Building> parts;
  for (const std::string& path : paths) {
    parts.push_back(read_part(path, options, in_site));
    for (std::string& warning : parts.back().file.warnings) warning.insert(0, in_site ? "" : path + ": ");
  }
  return within(paths[0], [&] { return assemble(std::move(parts)); });
}

}  // namespace

ModelFile read_model_files(std::span<const std::string> paths, const ReadOptions& options) {
  if (paths.empty()) fail("name at least one file.");
  if (!(options.thin >= 0 && options.thin <= 10)) fail("thin must be from 0 to 10 metres.");
  try {
    ModelFile file = read_all(paths, options, false);
    if (options.find_rooms) find_missing_rooms(file);
    site::name_rooms(file.model.site);
    return file;
  } catch (const std::bad_alloc&) {
    fail("{}: it does not fit in memory. Simplify it, or export only the part you need.", paths[0]);
  }
}

ModelFile read_model_file(const std::string& path, const ReadOptions& options) {
  return read_model_files({&path, 1}, options);
}

Model read_model(const std::string& path, const ReadOptions& options) {
  return read_model_file(path, options).model;
}

}  // namespace voxway
