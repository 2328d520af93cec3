// Reads IFC by running the script in ifc/ under Node.js. It converts the file to GLB with web-ifc.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "geometry/vector.hpp"
#include "io/building/child_process.hpp"
#include "io/building/ifc.hpp"
#include "io/building/ifc_script.hpp"
#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/mesh/gltf_file.hpp"
#include "io/model/model_builder.hpp"
#include "io/model/read_options.hpp"
#include "io/text.hpp"
#include "io/zip/zip.hpp"

namespace voxway {
namespace {

using Solid = Bim::Solid;

/// Of ifc/main.ts.
constexpr int status_of_bad_file = 2;

/// The first .ifc file in a ZIP archive.
std::string unzip_ifc(std::string_view bytes) {
  bool found = false;
  auto files = unzip(bytes, [&](std::string_view name) {
    return extension_of(name) == ".ifc" && !std::exchange(found, true);
  });
  if (files.empty()) fail("the archive holds no .ifc file. Export the model as IFC text, not ifcXML.");
  return std::move(files[0].bytes);
}

std::string convert_to_glb(std::string_view text) {
  if (text.substr(0, 4096).find("ISO-10303-21") == std::string_view::npos) {
    fail("it does not start with \"ISO-10303-21\". Export the model as IFC text.");
  }
  if (text.rfind("END-ISO-10303-21") == std::string_view::npos) {
    fail("\"END-ISO-10303-21\" is missing. The file is cut short: get it again.");
  }
  std::vector<std::string> command = {"node", find_ifc_script()};
  // Node.js otherwise reserves 10 GB of addresses for a WebAssembly module.
  const bool is_limited = are_addresses_limited();
  if (is_limited) command.insert(command.begin() + 1, "--disable-wasm-trap-handler");
  ChildResult child = run_child(std::move(command), text);
  if (!child.started)
    throw Error("IFC files are read with Node.js, and \"node\" is not on the PATH. Install it.",
                Error::Code::unsupported);
  const std::string cause = excerpt(trimmed(child.messages));
  if (child.status == status_of_bad_file) fail("web-ifc cannot read it ({}). Export it again.", cause);
  if (child.status != 0)
    fail("Node.js stopped before it had read it ({}). {}", cause,
         is_limited ? "Raise the limit on memory (ulimit -v)." : "Check that there is enough memory.");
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

Point point_in(const JsonView& list, double metres) {
  return Point{list.at(0).number(), list.at(1).number(), list.at(2).number()} * metres;
}

Bim::Space space_of(const JsonView& room, Solid solid, double scale) {
  Bim::Space space = {room["id"].text(), room["name"].text(), room["longName"].text(), std::move(solid)};
  std::size_t corners = 0;
  for (const JsonView& outline : room["footprint"].items()) {
    limits::polygon_corners.check(corners += outline.size());
    std::vector<Point>& ring = space.footprint.emplace_back();
    for (const JsonView& corner : outline.items()) ring.push_back(point_in(corner, scale));
  }
  space.origin = point_in(room["origin"], scale);
  space.outdoors = room["outdoors"].flag_or(false);
  return space;
}

Bim::Door door_of(const JsonView& door, std::vector<Solid> solids, Solid opening, double scale,
                  const ReadOptions& options) {
  return {door["id"].text(),
          door["name"].text(),
          std::move(solids),
          std::move(opening),
          door["overallWidth"].number() * scale,
          door["outer"].flag_or(false),
          door["fireExit"].flag_or(false),
          is_excluded(options, door["name"].text()) || is_excluded(options, "IfcDoor")};
}

}  // namespace

Building parse_ifc(std::string bytes, const ReadOptions& options) {
  GltfFile file(convert_to_glb(as_text(bytes.starts_with("PK") ? unzip_ifc(bytes) : std::move(bytes))), {});
  const JsonView facts = file.json()["extras"];
  const double claimed = facts["metresPerUnit"].number(), scale = metres_per_unit(options, claimed) / claimed;
  const auto solids = [&](std::uint64_t scene, const char* list) {
    return solids_in(file, scene, scale, facts[list].size());
  };
  Building building = {{read_gltf_scene(file, 0, scale, options)}};
  building.file.model.up = Up::z;
  building.file.name = facts["name"].text();
  for (const JsonView& warning : facts["warnings"].items()) building.file.warnings.push_back(warning.text());
  if (const JsonView map = facts["mapConversion"]) {
    const Point east = point_in(map["xAxis"], 1);
    building.to_map = {east, {-east.y, east.x, 0}, {0, 0, 1}, point_in(map["origin"], 1)};
  }
  Bim& bim = building.bim.emplace();
  for (const JsonView& storey : facts["storeys"].items())
    bim.storeys.push_back({storey["name"].text(), storey["elevation"].number() * scale,
                           storey["aboveGround"].number() * scale, storey["entrance"].flag_or(false),
                           storey["empty"].flag_or(false)});
  const auto spaces = solids(1, "spaces"), doors = solids(2, "doors"), openings = solids(3, "doors"),
             lifts = solids(4, "lifts");
  for (std::size_t i = 0; i < spaces.size(); ++i)
    bim.spaces.push_back(space_of(facts["spaces"].at(i), joined(spaces[i]), scale));
  for (std::size_t i = 0; i < doors.size(); ++i)
    bim.doors.push_back(door_of(facts["doors"].at(i), doors[i], joined(openings[i]), scale, options));
  for (std::size_t i = 0; i < lifts.size(); ++i)
    bim.lifts.push_back({facts["lifts"].at(i)["name"].text(), joined(lifts[i])});
  return building;
}

}  // namespace voxway
