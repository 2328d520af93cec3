// COLLADA 1.4 and 1.5, over pugixml. It can hold survey coordinates, so it is read in double precision.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <string>
#include <string_view>
#include <unordered_map>

#include "io/binary_reader.hpp"
#include "io/fail.hpp"
#include "io/mesh/mesh_formats.hpp"
#include "io/model/model_builder.hpp"
#include "io/model/read_options.hpp"
#include "io/model/scene_graph.hpp"
#include "io/model/triangulate.hpp"
#include "io/text.hpp"

#ifdef VOXWAY_WITHOUT_PUGIXML

namespace voxway {
Model parse_dae(std::string, const ReadOptions&) { fail_without("pugixml", "COLLADA files"); }
}  // namespace voxway

#else

#include <pugixml.hpp>

namespace voxway {
namespace {

using Xml = pugi::xml_node;

/// Some exporters follow their locale, and write decimal commas.
std::string with_decimal_points(std::string text) {
  std::replace(text.begin(), text.end(), ',', '.');
  return text;
}

std::vector<double> numbers_in(Xml element, std::size_t least = 0) {
  std::vector<double> numbers;
  within(fmt::format("<{}>", excerpt(element.name())), [&] {
    std::string all;  // A comment divides the text into several nodes.
    for (const Xml part : element.children()) (all += with_decimal_points(part.value())) += ' ';
    std::string_view text = trimmed(all);
    while (!text.empty() || numbers.size() < least) numbers.push_back(take_number(text));
  });
  return numbers;
}

/// Every `stride`th whole number, from the one at `offset` on.
std::vector<std::uint32_t> indices_in(Xml element, std::size_t offset = 0, std::size_t stride = 1) {
  const std::vector<double> numbers = numbers_in(element);
  std::vector<std::uint32_t> indices;
  for (std::size_t i = offset; i < numbers.size(); i += stride) {
    if (!(numbers[i] >= 0 && numbers[i] < 0x1p32))
      fail("{} is no index. Export the model again.", numbers[i]);
    indices.push_back(static_cast<std::uint32_t>(numbers[i]));
  }
  return indices;
}

Transform transform_of(Xml element) {
  const std::string_view kind = element.name();
  if (kind == "matrix") return Transform::from_rows(numbers_in(element, 16));
  if (kind == "lookat" || kind == "skew") fail("<{}> is not supported. Export with baked matrices.", kind);
  if (kind != "translate" && kind != "scale" && kind != "rotate") return {};
  const std::vector<double> numbers = numbers_in(element, kind == "rotate" ? 4 : 3);
  const Point vector{numbers[0], numbers[1], numbers[2]};
  if (kind != "rotate") return kind == "scale" ? Transform::scaling(vector) : Transform::moving(vector);
  const double half = numbers[3] * std::numbers::pi / 360;
  return Transform::turning(vector * std::sin(half), norm(vector) * std::cos(half));
}

std::string name_of(Xml element) {
  return element.attribute("name").as_string(element.attribute("id").value());
}

/// Adds one <triangles>, <polylist>, <polygons>, <tristrips> or <trifans>. Lines have no surface.
void add_primitives(Model& model, Xml group) {
  std::size_t stride = 1;  // The indices of a corner's position, normal and so on are interleaved.
  for (const Xml input : group.children("input")) {
    stride = std::max(stride, std::size_t{input.attribute("offset").as_uint()} + 1);
  }
  const std::size_t offset =
      group.find_child_by_attribute("input", "semantic", "VERTEX").attribute("offset").as_uint();
  const std::string_view kind = group.name();
  const std::vector<std::uint32_t> sizes = indices_in(group.child("vcount"));
  for (const Xml list : group.children("p")) {
    const std::vector<std::uint32_t> corners = indices_in(list, offset, stride);
    if (kind == "triangles") add_run(model, corners, Topology::list);
    if (kind == "tristrips") add_run(model, corners, Topology::strip);
    if (kind == "trifans") add_run(model, corners, Topology::fan);
    if (kind == "polygons") add_face(model, corners);
    if (kind != "polylist") continue;
    std::span<const std::uint32_t> rest = corners;
    for (const std::uint32_t size : sizes) {
      if (size > rest.size()) refuse_cut_file();
      add_face(model, rest.first(size));
      rest = rest.subspan(size);
    }
    break;
  }
  for (const Xml with_holes : group.children("ph")) {
    std::vector<Ring> rings;
    std::size_t corners = 0;
    for (const Xml outline : with_holes.children()) {
      Ring& ring = rings.emplace_back();
      for (const std::uint32_t corner : indices_in(outline, offset, stride))
        ring.push_back(vertex_at(model, corner));
      limits::polygon_corners.check(corners += ring.size());
    }
    for (const auto& [a, b, c] : triangulate(rings)) add_corners(model, a, b, c);
  }
}

class DaeReader : pugi::xml_tree_walker {
 public:
  explicit DaeReader(Xml collada) : collada_(collada) { collada.traverse(*this); }

  Model read(const ReadOptions& options) {
    const Xml chosen = collada_.child("scene").child("instance_visual_scene");
    const Xml top =
        chosen ? target(chosen, "url") : collada_.child("library_visual_scenes").child("visual_scene");
    for (const Xml node : top.children("node")) scene_.root.children.push_back(index_of(node));
    while (scene_.nodes.size() < node_elements_.size()) {
      const Xml element = node_elements_[scene_.nodes.size()];
      scene_.nodes.push_back(is_controller(element) ? read_controller(element) : read_node(element));
    }
    const Xml asset = collada_.child("asset");
    const std::string metres = with_decimal_points(asset.child("unit").attribute("meter").as_string("1"));
    const double claimed = parse_number(metres).value_or(0);
    if (claimed <= 0 && !options.unit)
      fail("its unit, \"{}\" m, is no length. Give --unit.", excerpt(metres));
    scene_.root.transform = Transform::scaling(metres_per_unit(options, claimed));
    Model model =
        flatten(scene_, options, [&](std::size_t shape) { return read_geometry(geometries_[shape]); });
    const std::string_view up = trimmed(asset.child_value("up_axis"));
    if (up == "X_UP" && !options.up) fail("X is up in it. Export it with Y or Z up.");
    model.up = up == "Z_UP" ? Up::z : Up::y;
    return model;
  }

 private:
  bool for_each(Xml& element) override {
    if (const auto id = element.attribute("id")) by_id_.emplace(id.value(), element);
    return true;
  }

  /// The element that a link such as `url="#wall"` leads to.
  Xml target(Xml element, const char* attribute) const {
    std::string_view link = element.attribute(attribute).value();
    if (link.starts_with('#')) link.remove_prefix(1);
    const auto found = by_id_.find(link);
    if (found != by_id_.end()) return found->second;
    fail("\"{}\" is used, but is not in this file. Export the model as one file.", excerpt(link));
  }

  std::size_t index_of(Xml node) {
    const auto [entry, is_new] = node_indices_.emplace(node, node_elements_.size());
    if (is_new) node_elements_.push_back(node);
    return entry->second;
  }

  std::size_t shape_of(Xml geometry) {
    const auto [entry, is_new] = shape_indices_.emplace(geometry, geometries_.size());
    if (!is_new) return entry->second;
    double faces = 0;
    for (const Xml group : geometry.child("mesh").children()) faces += group.attribute("count").as_uint();
    geometries_.push_back(geometry);
    scene_.shapes.push_back({name_of(geometry), faces});
    return entry->second;
  }

  SceneGraph::Node read_node(Xml element) {
    SceneGraph::Node node{name_of(element)};
    if (element.child("instance_camera") || element.child("instance_light")) {
      const std::array solid = {"instance_geometry", "instance_controller", "instance_node", "node"};
      if (std::none_of(solid.begin(), solid.end(),
                       [&](const char* kind) { return !element.child(kind).empty(); }))
        return node;
    }
    for (const Xml child : element.children()) {
      const std::string_view kind = child.name();
      node.transform = node.transform * transform_of(child);
      if (kind == "node") node.children.push_back(index_of(child));
      if (kind == "instance_node") node.children.push_back(index_of(target(child, "url")));
      if (kind == "instance_geometry") node.shapes.push_back(shape_of(target(child, "url")));
      if (kind == "instance_controller") node.children.push_back(index_of(target(child, "url")));
    }
    return node;
  }

  /// A skin or a morph: its shape at rest counts. A skin's source may be a morph.
  SceneGraph::Node read_controller(Xml controller) {
    const Xml skin = controller.child("skin");
    const Xml source = target(skin ? skin : controller.child("morph"), "source");
    SceneGraph::Node node;
    if (const Xml matrix = skin.child("bind_shape_matrix"))
      node.transform = Transform::from_rows(numbers_in(matrix, 16));
    if (is_controller(source)) {
      node.children.push_back(index_of(source));
    } else {
      node.shapes.push_back(shape_of(source));
    }
    return node;
  }

  static bool is_controller(Xml element) { return std::string_view(element.name()) == "controller"; }

  Model read_geometry(Xml geometry) const {
    Model model;
    const Xml mesh = geometry.child("mesh");
    const Xml positions = mesh.child("vertices").find_child_by_attribute("input", "semantic", "POSITION");
    if (!positions) return model;
    within(fmt::format("geometry \"{}\"", excerpt(name_of(geometry))), [&] {
      const Xml source = target(positions, "source");
      const Xml accessor = source.child("technique_common").child("accessor");
      const Xml array = source.child("float_array");
      const std::vector<double> numbers = numbers_in(array ? array : target(accessor, "source"));
      const std::size_t stride = std::max(3U, accessor.attribute("stride").as_uint());
      for (std::size_t i = accessor.attribute("offset").as_uint(); i + 2 < numbers.size(); i += stride) {
        add_vertex(model, {numbers[i], numbers[i + 1], numbers[i + 2]});
      }
      for (const Xml group : mesh.children()) {
        begin_object(model, group.attribute("material").value());
        add_primitives(model, group);
      }
    });
    return model;
  }

  Xml collada_;
  std::unordered_map<std::string_view, Xml> by_id_;
  std::map<Xml, std::size_t> node_indices_;
  std::map<Xml, std::size_t> shape_indices_;
  std::vector<Xml> node_elements_;
  std::vector<Xml> geometries_;
  SceneGraph scene_;
};

}  // namespace

Model parse_dae(std::string bytes, const ReadOptions& options) {
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer_inplace(bytes.data(), bytes.size());
  if (!result)
    fail("not valid XML at byte {}: {}. Export the model again.", result.offset, result.description());
  if (!document.child("COLLADA")) fail("there is no <COLLADA> element in it. Export the model again.");
  return DaeReader(document.child("COLLADA")).read(options);
}

}  // namespace voxway

#endif
