// Reads IFC by running the script in ifc/ under Node.js. It converts the file to GLB with web-ifc.
#include <zip.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <memory>

#include "geometry/vector.hpp"
#include "io/building/child_process.hpp"
#include "io/building/ifc.hpp"
#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/mesh/gltf_file.hpp"
#include "io/mesh/model_builder.hpp"
#include "io/mesh/read_options.hpp"
#include "io/text.hpp"

namespace voxway {
namespace {

namespace fs = std::filesystem;

/// The first .ifc file in a ZIP archive.
std::string unzip(std::string_view bytes) {
  constexpr std::string_view damaged =
      "the ZIP archive is damaged or has a password. Unpack it, or get it again.";
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  const std::unique_ptr<zip_t, void (*)(zip_t*)> archive(zip_open_from_source(source, ZIP_RDONLY, nullptr),
                                                         zip_discard);
  if (!archive) {
    zip_source_free(source);
    fail(damaged);
  }
  zip_stat_t entry;
  for (zip_uint64_t i = 0; zip_stat_index(archive.get(), i, 0, &entry) == 0; ++i) {
    if (extension_of(entry.name) != ".ifc" || std::string_view(entry.name).starts_with("__MACOSX")) continue;
    limits::unpacked_bytes.check(static_cast<double>(entry.size));
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive.get(), i, 0),
                                                                 zip_fclose);
    if (!file || entry.size > limits::best_deflate_ratio * bytes.size()) fail(damaged);
    std::string text(entry.size, '\0');
    char past_end = 0;  // The checksum is only compared on reaching the end.
    if (zip_fread(file.get(), text.data(), text.size()) != std::ssize(text) ||
        zip_fread(file.get(), &past_end, 1) != 0) {
      fail(damaged);
    }
    return text;
  }
  fail("the archive holds no .ifc file. Export the model as IFC text, not ifcXML.");
}

/// Beside an installed program, or else where this library was to be installed or was built.
std::string find_script() {
  std::error_code ignored;
  const fs::path program = fs::read_symlink("/proc/self/exe", ignored);
  const char* chosen = std::getenv("VOXWAY_IFC");
  const auto folders = chosen != nullptr
                           ? std::vector<fs::path>{chosen}
                           : std::vector<fs::path>{program.parent_path() / "../share/voxway/ifc",
                                                   VOXWAY_IFC_SOURCE, VOXWAY_IFC_INSTALLED};
  for (const fs::path& folder : folders) {
    if (fs::exists(folder / "dist/main.js", ignored) &&
        fs::exists(folder / "node_modules/web-ifc", ignored)) {
      return fs::absolute(folder / "dist/main.js");
    }
  }
  fail("the IFC reader is not installed. Use ./run.sh, or set VOXWAY_IFC to the folder share/voxway/ifc.");
}

std::string convert_to_glb(std::string_view text) {
  if (text.substr(0, 4096).find("ISO-10303-21") == std::string_view::npos) {
    fail("it does not start with \"ISO-10303-21\". Export the model as IFC text.");
  }
  if (text.rfind("END-ISO-10303-21") == std::string_view::npos) {
    fail("\"END-ISO-10303-21\" is missing. The file is cut short: get it again.");
  }
  ChildResult child = run_child({"node", find_script()}, text);
  if (!child.started) fail("IFC files are read with Node.js, and \"node\" is not on the PATH. Install it.");
  if (!child.succeeded)
    fail("web-ifc cannot read it ({}). Export it again.", excerpt(trimmed(child.messages)));
  return std::move(child.output);
}

/// Sets a room's floor, the lowest level faces of its solid, and the centre of that floor.
void set_floor(Place& room, const Model& solids, std::size_t first, std::size_t end) {
  constexpr double same_level = 0.3;  // A room may have a step in it.
  double bottom = INFINITY;
  for (std::size_t i = first; i < end; ++i) {
    for (const std::uint32_t corner : solids.triangles[i])
      bottom = std::min(bottom, solids.vertices[corner].z);
  }
  const Point origin = solids.vertices[solids.triangles[first][0]];
  Point moment;
  double area = 0;
  for (std::size_t i = first; i < end; ++i) {
    const auto corner = [&](int k) { return solids.vertices[solids.triangles[i][k]]; };
    const Point a = corner(0), b = corner(1), c = corner(2), normal = cross(b - a, c - a);
    if (std::min({a.z, b.z, c.z}) > bottom + same_level || std::abs(normal.z) < 0.9 * norm(normal)) continue;
    room.room.push_back({a, b, c});
    moment = moment + ((a + b + c) * (1.0 / 3) - origin) * std::abs(normal.z);
    area += std::abs(normal.z);
  }
  room.at = area > 0 ? origin + moment * (1 / area) : Point{origin.x, origin.y, bottom};
}

std::vector<Place> rooms_of(const Model& solids, const JsonView& labels) {
  std::vector<Place> rooms;
  for (std::size_t i = 0; i < solids.objects.size(); ++i) {
    const Object& solid = solids.objects[i];
    const std::size_t end =
        i + 1 < solids.objects.size() ? solids.objects[i + 1].first_triangle : solids.triangles.size();
    const JsonView label = labels.at(std::stoul(solid.name));
    Place room{.name = label["name"].text(), .at = {}, .number = label["number"].text()};
    if (room.name.empty() || room.name == room.number) room.name = std::exchange(room.number, "");
    if (room.name.empty() || solid.first_triangle == end) continue;
    set_floor(room, solids, solid.first_triangle, end);
    rooms.push_back(std::move(room));
  }
  return rooms;
}

}  // namespace

Model parse_ifc(std::string bytes, const ReadOptions& options) {
  GltfFile file(convert_to_glb(as_text(bytes.starts_with("PK") ? unzip(bytes) : std::move(bytes))), {});
  const JsonView facts = file.json()["extras"];
  const double claimed = facts["metresPerUnit"].number(), metres = metres_per_unit(options, claimed);
  Model model = read_gltf_scene(file, 0, metres / claimed, options);
  model.up = Up::z;
  model.site.places = rooms_of(read_gltf_scene(file, 1, metres / claimed, {}), facts["rooms"]);
  std::vector<Floor>& floors = model.site.floors;
  for (const JsonView& storey : facts["storeys"].items()) {
    floors.push_back({storey["name"].text(), storey["elevation"].number() * metres});
  }
  std::stable_sort(floors.begin(), floors.end(),
                   [](const Floor& a, const Floor& b) { return a.elevation < b.elevation; });
  return model;
}

}  // namespace voxway
