// Reads IFC by running the script in ifc/ under Node.js. It converts the file to GLB with web-ifc.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "geometry/convex_hull.hpp"
#include "geometry/vector.hpp"
#include "io/building/child_process.hpp"
#include "io/building/ifc.hpp"
#include "io/building/ifc_door.hpp"
#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/mesh/gltf_file.hpp"
#include "io/mesh/model_builder.hpp"
#include "io/mesh/read_options.hpp"
#include "io/mesh/triangulate.hpp"
#include "io/text.hpp"
#include "io/zip.hpp"
#include "site/floor_at.hpp"

namespace voxway {
namespace {

namespace fs = std::filesystem;

/// The first .ifc file in a ZIP archive.
std::string unzip_ifc(std::string_view bytes) {
  bool found = false;
  auto files = unzip(bytes, [&](std::string_view name) {
    return extension_of(name) == ".ifc" && !std::exchange(found, true);
  });
  if (files.empty()) fail("the archive holds no .ifc file. Export the model as IFC text, not ifcXML.");
  return std::move(files[0].bytes);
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

/// The solids of each numbered node of a scene.
std::vector<std::vector<Solid>> solids_in(GltfFile& file, std::uint64_t scene, double scale,
                                          std::size_t count) {
  const Model model = read_gltf_scene(file, scene, scale, {});
  std::vector<std::vector<Solid>> solids(count);
  for (std::size_t i = 0; i < model.objects.size(); ++i) {
    Solid& solid = solids.at(std::stoul(model.objects[i].name)).emplace_back();
    for (const auto& [a, b, c] : triangles_in(model, i))
      solid.push_back({model.vertices[a], model.vertices[b], model.vertices[c]});
  }
  return solids;
}

Solid joined(std::span<const Solid> solids) {
  Solid all;
  for (const Solid& solid : solids) all.insert(all.end(), solid.begin(), solid.end());
  return all;
}

/// Sets a room's floor, the lowest level faces of its solid, and the centre of that floor.
void set_floor(Place& room, const Solid& solid) {
  constexpr double same_level = 0.3;  // A room may have a step in it.
  double bottom = INFINITY;
  for (const auto& [a, b, c] : solid) bottom = std::min({bottom, a.z, b.z, c.z});
  const Point origin = solid[0][0];
  Point moment;
  double area = 0;
  for (const auto& [a, b, c] : solid) {
    const Point normal = cross(b - a, c - a);
    if (std::min({a.z, b.z, c.z}) > bottom + same_level || std::abs(normal.z) < 0.9 * norm(normal)) continue;
    room.room.push_back({a, b, c});
    moment = moment + ((a + b + c) * (1.0 / 3) - origin) * std::abs(normal.z);
    area += std::abs(normal.z);
  }
  room.at = area > 0 ? origin + moment * (1 / area) : Point{origin.x, origin.y, bottom};
}

Solid footprint_of(const JsonView& room, double metres) {
  std::vector<Ring> rings;
  std::size_t corners = 0;
  for (const JsonView& outline : room["footprint"].items()) {
    limits::polygon_corners.check(corners += outline.size());
    Ring& ring = rings.emplace_back();
    for (const JsonView& corner : outline.items())
      ring.push_back(Point{corner.at(0).number(), corner.at(1).number(), corner.at(2).number()} * metres);
  }
  return rings.empty() ? Solid() : triangulate(rings);
}

/// From a lift element, or from the room of a shaft.
void add_shaft(Building& building, const std::string& name, const Solid& solid) {
  constexpr double car_height = 2;
  std::vector<Vec2> points;
  Interval heights;
  double area = 0;
  for (const auto& [a, b, c] : solid) {
    area += std::abs(cross(b - a, c - a).z);
    for (const Point corner : {a, b, c}) {
      points.push_back(plan(site::upright(corner, Up::z)));
      heights.add(corner.z);
    }
  }
  if (area < 0.01) return;
  Outline hull;
  convex_hull(points, hull);
  hull.push_back(hull[0]);
  building.lifts.push_back({name.empty() ? "Lift" : name,
                            {{hull}},
                            {heights.low, std::max(heights.low, heights.high - car_height)}});
}

void add_rooms(Building& building, const JsonView& labels, std::span<const std::vector<Solid>> solids,
               double metres) {
  for (std::size_t i = 0; i < solids.size(); ++i) {
    const JsonView label = labels.at(i);
    Place room{
        .name = label["longName"].text(), .at = {}, .number = label["name"].text(), .id = label["id"].text()};
    if (room.name.empty() || room.name == room.number) room.name = std::exchange(room.number, "");
    const Solid solid = solids[i].empty() ? footprint_of(label, metres) : joined(solids[i]);
    if (room.name.empty() || solid.empty()) continue;
    set_floor(room, solid);
    if (is_named_as_lift(room)) add_shaft(building, room.name, solid);
    building.file.model.site.places.push_back(std::move(room));
  }
}

void add_door(Building& building, const JsonView& label, std::span<const Solid> solids, const Solid& opening,
              const ReadOptions& options) {
  Model& model = building.file.model;
  auto measured = measure_door(solids, opening);
  const Object object = {label["name"].text(), 0, {"IfcDoor"}, label["id"].text()};
  if (!is_excluded(options, object.name) && !is_excluded(options, object.aliases[0])) {
    begin_object(model, object);
    // A door that lies flat is a hatch in the floor.
    for (const auto& [a, b, c] : measured ? measured->frame : joined(solids)) add_corners(model, a, b, c);
  }
  if (!measured) return;
  measured->door.id = object.id;
  measured->door.name = object.name;
  model.site.doors.push_back(std::move(measured->door));
  building.door_uses.push_back({label["outer"] ? std::optional(label["outer"].flag_or(false)) : std::nullopt,
                                label["fireExit"].flag_or(false)});
}

std::vector<Floor> storeys_in(const JsonView& storeys, double metres) {
  std::vector<Floor> floors;
  for (const JsonView& storey : storeys.items())
    floors.push_back({storey["name"].text(), storey["elevation"].number() * metres});
  std::stable_sort(floors.begin(), floors.end(),
                   [](const Floor& a, const Floor& b) { return a.elevation < b.elevation; });
  for (std::size_t i = 0; i < floors.size(); ++i) {
    if (floors[i].name.empty()) floors[i].name = fmt::format("Level {}", i + 1);
  }
  return floors;
}

}  // namespace

Building parse_ifc(std::string bytes, const ReadOptions& options) {
  GltfFile file(convert_to_glb(as_text(bytes.starts_with("PK") ? unzip_ifc(bytes) : std::move(bytes))), {});
  const JsonView facts = file.json()["extras"];
  const double claimed = facts["metresPerUnit"].number(), metres = metres_per_unit(options, claimed);
  const auto solids = [&](std::uint64_t scene, const char* list) {
    return solids_in(file, scene, metres / claimed, facts[list].size());
  };
  Building building = {{read_gltf_scene(file, 0, metres / claimed, options)}, true};
  Model& model = building.file.model;
  model.up = Up::z;
  model.site.floors = storeys_in(facts["storeys"], metres);
  add_rooms(building, facts["rooms"], solids(1, "rooms"), metres);
  const auto doors = solids(2, "doors"), openings = solids(3, "doors"), lifts = solids(4, "lifts");
  for (std::size_t i = 0; i < doors.size(); ++i)
    add_door(building, facts["doors"].at(i), doors[i], joined(openings[i]), options);
  for (std::size_t i = 0; i < lifts.size(); ++i)
    add_shaft(building, facts["lifts"].at(i)["name"].text(), joined(lifts[i]));
  return building;
}

}  // namespace voxway
