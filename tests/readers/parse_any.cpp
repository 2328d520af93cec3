#include "readers/parse_any.hpp"

#include <sstream>
#include <stdexcept>

#include "geometry/vector.hpp"
#include "io/binary_reader.hpp"
#include "io/building/ifc.hpp"
#include "io/building/site_file.hpp"
#include "io/dxf/dxf.hpp"
#include "io/grid/grid_model.hpp"
#include "io/map/map_formats.hpp"
#include "io/mesh/cloud_check.hpp"
#include "io/mesh/mesh_formats.hpp"
#include "io/mesh/unit_check.hpp"
#include "io/table/queries.hpp"

namespace voxway::test {
namespace {

/// What the engine relies on.
void check(const Model& model) {
  bool is_sound = true;
  for (const Point& vertex : model.vertices) is_sound &= is_finite(vertex);
  for (const auto& triangle : model.triangles) {
    for (const std::uint32_t corner : triangle) is_sound &= corner < model.vertices.size();
  }
  for (const Object& object : model.objects) is_sound &= object.first_triangle <= model.triangles.size();
  if (!is_sound) throw std::logic_error("a parser gave an unsound model");
  check_unit(model);
  if (model.triangles.empty() && !cloud_lies_on_its_side(model)) floor_spacing(model);
}

Model with_rooms(Model model) {
  find_rooms(model);
  return model;
}

void parse_as_model(const std::string& extension, const std::string& bytes) {
  const ReadOptions options{.exclude = {"spare*"}};
  const ReadNamed picture = [](const std::string&) { return "P2 3 2 255 254 205 0 254 254 254"; };
  const auto plan = [](const std::string&) { return parse_text_grid("S.#\n..G\n"); };
  const SiteSources sources{
      [&](const std::vector<std::string>&, const ReadOptions&) { return model_of_grid(plan(""), Up::y, 1); },
      plan};
  if (extension == ".obj") check(with_rooms(parse_obj(bytes, options)));
  if (extension == ".stl") check(parse_stl(bytes, options));
  if (extension == ".ply") check(parse_ply(bytes, options));
  if (extension == ".xyz") check(parse_xyz(bytes, options));
  if (extension == ".pcd") check(parse_pcd(bytes, options));
  if (extension == ".dae") check(parse_dae(bytes, options));
  if (extension == ".gltf" || extension == ".glb") check(parse_gltf(bytes, options, picture));
  if (extension == ".yaml") check(parse_ros_map(bytes, picture));
  if (extension == ".geojson") check(parse_geojson(JsonView::parse(bytes), options).model);
  if (extension == ".osm") check(parse_osm(bytes, options).model);
  if (extension == ".dxf") check(parse_dxf(bytes, options).model);
  if (extension == ".zip") check(parse_imdf(unzip(bytes, is_imdf_part), options).model);
  if (extension == ".imdf") check(parse_imdf(imdf_parts(bytes), options).model);
  if (extension != ".json") return;
  const JsonView document = JsonView::parse(bytes);
  if (document["edges"]) parse_graph(bytes);
  check(parse_site(document, options, sources).model);
}

/// Gives a .vxw file the length and checksum that docs/vxw.md asks for, so that damage reaches what lies
/// behind them.
std::string resealed(std::string bytes) {
  constexpr std::size_t header = 32;
  if (bytes.size() < header) return bytes;
  BinaryReader body(std::string_view(bytes).substr(header));
  std::uint64_t seal[] = {body.rest().size(), body.rest().size()};
  while (!body.rest().empty()) {
    const std::uint64_t word =
        body.rest().size() >= 8 ? body.read<std::uint64_t>() : body.read<std::uint8_t>();
    seal[1] = (seal[1] ^ word) * 0x9E3779B97F4A7C15;
    seal[1] ^= seal[1] >> 32;
  }
  return bytes.replace(header - sizeof seal, sizeof seal, reinterpret_cast<const char*>(seal), sizeof seal);
}

void parse_world(const std::string& bytes) {
  const World world = World::from_bytes(std::as_bytes(std::span(bytes)));
  if (!world.is_runtime()) return check(world.model());
  const WorldInfo info = world.info();
  (void)world.route(info.min, info.max, {.snap = 100, .closest = true});
}

void parse(const std::string& extension, const std::string& bytes) {
  if (extension == ".vxw") {
    parse_world(resealed(bytes));
  } else if (extension == ".scen") {
    parse_scenario(bytes, {8, 8, bytes.size() % 2 == 0 ? 1 : 8});
  } else if (extension == ".csv" && bytes.find("from") != std::string::npos) {
    parse_queries(bytes);
  } else if (is_grid_extension(extension) && !bytes.starts_with('{')) {
    const bool weights = bytes.ends_with(' ');
    check(model_of_grid(parse_grid(bytes, "grid" + extension, {weights}), Up::y, 1).model);
  } else {
    parse_as_model(extension, bytes);
  }
}

}  // namespace

std::vector<ZipEntry> imdf_parts(const std::string& lines) {
  std::vector<ZipEntry> parts;
  std::istringstream in(lines);
  for (ZipEntry part; in >> part.name && std::getline(in, part.bytes);) parts.push_back(part);
  return parts;
}

bool parse_any(const std::string& extension, const std::string& bytes) {
  try {
    parse(extension, bytes);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace voxway::test
