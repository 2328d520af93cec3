// MagicaVoxel files. Follows MagicaVoxel-file-format-vox.txt and its extension, in ephtracy/voxel-model.
#include "io/grid/vox.hpp"

#include <array>
#include <cmath>
#include <map>
#include <set>

#include "io/binary_reader.hpp"
#include "io/fail.hpp"
#include "io/model/scene_graph.hpp"
#include "io/text.hpp"

namespace voxway {
namespace {

using Colour = std::array<std::uint8_t, 4>;
using Dictionary = std::map<std::string_view, std::string_view>;

struct VoxModel {
  Point size;
  std::string_view voxels = {};  ///< x, y, z and colour, a byte each.

  /// Where cell (0, 0, 0) begins. A model turns about the cell corner nearest its centre.
  [[nodiscard]] Point corner() const {
    return {-std::floor(size.x / 2), -std::floor(size.y / 2), -std::floor(size.z / 2)};
  }
};

/// A cube of six shades of each primary without its black, then ramps of red, green, blue and grey.
std::vector<Colour> default_palette() {
  std::vector<Colour> palette(1);
  const auto add = [&](int r, int g, int b) {
    palette.push_back(
        {static_cast<std::uint8_t>(r), static_cast<std::uint8_t>(g), static_cast<std::uint8_t>(b), 255});
  };
  for (int i = 215; i > 0; --i) add(i / 36 * 0x33, i / 6 % 6 * 0x33, i % 6 * 0x33);
  for (const Cell tint : {Cell{1, 0, 0}, Cell{0, 1, 0}, Cell{0, 0, 1}, Cell{1, 1, 1}}) {
    for (int shade = 0xEE; shade > 0; shade -= 0x11) {
      if (shade % 0x33 != 0) add(tint.x * shade, tint.y * shade, tint.z * shade);
    }
  }
  return palette;
}

Dictionary read_dictionary(BinaryReader& bytes) {
  Dictionary entries;
  for (auto count = bytes.read<std::uint32_t>(); count > 0; --count) {
    const std::string_view key = bytes.take(bytes.read<std::uint32_t>());
    entries[key] = bytes.take(bytes.read<std::uint32_t>());
  }
  return entries;
}

/// `_r` packs a signed permutation: the columns of the first two rows' entries, then the three signs.
Transform transform_of(Dictionary frame) {
  Transform transform;
  if (std::string_view text = frame["_r"]; !text.empty()) {
    const auto bits = static_cast<unsigned>(static_cast<int>(std::fmod(take_number(text), 256)));
    const unsigned first = bits & 3, second = bits >> 2 & 3;
    if (first == 3 || second == 3 || first == second) fail("a rotation is damaged. Save the file again.");
    std::array<Point, 3> columns = {};
    columns[first].x = (bits & 16) != 0 ? -1 : 1;
    columns[second].y = (bits & 32) != 0 ? -1 : 1;
    columns[3 - first - second].z = (bits & 64) != 0 ? -1 : 1;
    transform = {columns[0], columns[1], columns[2]};
  }
  if (std::string_view text = frame["_t"]; !text.empty()) {
    for (double* shift : {&transform.shift.x, &transform.shift.y, &transform.shift.z}) {
      *shift = std::round(take_number(text));
      limits::coordinate.check(std::abs(*shift));
    }
  }
  return transform;
}

struct VoxFile {
  std::vector<VoxModel> models;
  std::vector<Colour> palette = default_palette();
  std::map<std::uint32_t, SceneGraph::Node> nodes;  ///< Their children are ids.
  std::map<std::uint32_t, std::uint32_t> layer_of;
  std::set<std::uint32_t> hidden_layers;
  bool is_animation = false;

  void read_chunk(std::string_view kind, BinaryReader bytes) {
    const auto whole = [&] { return bytes.read<std::uint32_t>(); };
    if (kind == "PACK") is_animation = true;
    if (kind == "SIZE") models.push_back({{1.0 * whole(), 1.0 * whole(), 1.0 * whole()}});
    if (kind == "XYZI" && !models.empty()) models.back().voxels = bytes.take(whole(), 4);
    if (kind == "nTRN" || kind == "nGRP" || kind == "nSHP") read_node(kind, bytes);
    if (kind == "RGBA") {
      for (std::size_t i = 1; i < palette.size(); ++i) palette[i] = bytes.read<Colour>();
    }
    if (kind == "LAYR") {
      const std::uint32_t id = whole();
      if (read_dictionary(bytes)["_hidden"] == "1") hidden_layers.insert(id);
    }
  }

  /// Of an animated node, the first frame counts.
  void read_node(std::string_view kind, BinaryReader bytes) {
    const auto whole = [&] { return bytes.read<std::uint32_t>(); };
    const std::uint32_t id = whole();
    Dictionary attributes = read_dictionary(bytes);
    SceneGraph::Node& node = nodes[id] = {std::string(attributes["_name"])};
    if (attributes["_hidden"] == "1") return;
    if (kind == "nGRP") {
      for (std::uint32_t count = whole(); count > 0; --count) node.children.push_back(whole());
    } else if (kind == "nSHP") {
      if (whole() > 0) node.shapes = {whole()};
    } else {
      node.children = {whole()};
      whole();  // Reserved.
      layer_of[id] = whole();
      if (whole() > 0) node.transform = transform_of(read_dictionary(bytes));
    }
  }

  [[nodiscard]] SceneGraph scene() const {
    SceneGraph scene;
    for (const VoxModel& model : models) {
      scene.shapes.push_back({"", static_cast<double>(model.voxels.size()) / 4});
      if (!nodes.empty() || (is_animation && scene.shapes.size() > 1)) continue;
      scene.root.children.push_back(scene.nodes.size());
      scene.nodes.push_back(
          {.transform = Transform::moving(model.corner() * -1), .shapes = {scene.nodes.size()}});
    }
    std::map<std::size_t, std::size_t> index_of;
    for (const auto& [id, node] : nodes) index_of.emplace(id, index_of.size());
    for (const auto& [id, node] : nodes) {
      const bool is_hidden = layer_of.contains(id) && hidden_layers.contains(layer_of.at(id));
      for (std::size_t& child : scene.nodes.emplace_back(is_hidden ? SceneGraph::Node{} : node).children) {
        if (!index_of.contains(child)) fail("node {} is used, but missing. Save the file again.", child);
        child = index_of[child];
      }
    }
    if (!nodes.empty()) scene.root.children = {0};
    return scene;
  }
};

VoxFile read_chunks(std::string_view bytes) {
  if (!bytes.starts_with("VOX ")) fail("it does not start with \"VOX \". Save it from MagicaVoxel again.");
  BinaryReader file(bytes);
  file.take(8);
  VoxFile vox;
  while (!file.rest().empty()) {
    const std::string_view kind = file.take(4);
    const auto content_bytes = file.read<std::uint32_t>(), child_bytes = file.read<std::uint32_t>();
    vox.read_chunk(kind, BinaryReader(file.take(content_bytes)));
    const std::string_view children = file.take(child_bytes);
    if (kind == "MAIN") file = BinaryReader(children);
  }
  return vox;
}

void paint(GridFile& grid, const VoxModel& model, const Transform& to_grid) {
  for (BinaryReader voxels(model.voxels); !voxels.rest().empty();) {
    const auto [x, y, z, colour] = voxels.read<std::array<std::uint8_t, 4>>();
    if (x >= model.size.x || y >= model.size.y || z >= model.size.z) {
      fail("voxel {},{},{} lies outside its model. Save the file again.", x, y, z);
    }
    if (colour == 0) continue;
    const Point centre = to_grid(model.corner() + Point{x + 0.5, y + 0.5, z + 0.5});
    const Cell cell{static_cast<int>(centre.x), static_cast<int>(centre.y), static_cast<int>(centre.z)};
    grid.solid.set(cell);
    grid.materials[cell] = colour;
  }
}

}  // namespace

GridFile parse_vox(std::string_view bytes, const ReadOptions& options) {
  const VoxFile vox = read_chunks(bytes);
  const SceneGraph scene = vox.scene();
  Point low{INFINITY, INFINITY, INFINITY}, high = low * -1;
  // Excluded models count for the size too, so that leaving one out moves nothing.
  place_shapes(scene, {}, limits::cells, [&](std::size_t shape, const Transform& to, const Object&) {
    const VoxModel& model = vox.models[shape];
    const Point a = to(model.corner()), b = to(model.corner() + model.size);
    low = lowest(low, lowest(a, b));
    high = highest(high, highest(a, b));
  });
  const Point sides = high - low;
  if (!(sides.x > 0 && sides.y > 0 && sides.z > 0)) fail("there is no visible model in it. Save it again.");
  const Size size = promised_size(std::llround(sides.x), std::llround(sides.y), std::llround(sides.z));
  GridFile grid{.solid = BitGrid(size), .materials = Grid3D<std::uint8_t>(size), .palette = vox.palette};
  place_shapes(scene, options, limits::cells, [&](std::size_t shape, const Transform& to, const Object&) {
    paint(grid, vox.models[shape], Transform::moving(low * -1) * to);
  });
  return grid;
}

}  // namespace voxway
