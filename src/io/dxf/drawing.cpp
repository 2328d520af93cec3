// The header, layers and blocks of a drawing, by Autodesk's DXF reference. Names ignore letter case.
#include "io/dxf/drawing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "base/names.hpp"
#include "io/dxf/curves.hpp"
#include "io/dxf/records.hpp"
#include "io/dxf/strings.hpp"
#include "io/file.hpp"
#include "io/limits.hpp"
#include "io/text.hpp"

namespace voxway::dxf {
namespace {

struct Layer {
  std::string name;
  bool is_frozen = false;  ///< It also hides all of a block that is inserted on it.
  bool is_off = false;
};

struct Insert {
  std::string block;
  Transform placement;  ///< Of its first row and column, before scaling.
  Point scale;
  Point spacing;
  int columns = 1;
  int rows = 1;
};

/// It has one of the members that follow its layer.
struct Entity {
  const Layer* layer;
  std::vector<Curve> curves = {};
  std::optional<Insert> insert = {};
  std::optional<std::string> words = {};  ///< Its curve then runs from the text's middle up by its height.
  std::string unread = {};                ///< Its kind.
};

struct Block {
  std::string name;
  Point base = {};
  std::string reference = {};  ///< The file that it stands for.
  std::vector<Entity> entities = {};
};

std::optional<double> metres_in(int insunits) {
  constexpr double inch = 0.0254, survey_foot = 1200.0 / 3937;
  constexpr std::array metres = {inch,
                                 0.3048,
                                 1609.344,
                                 0.001,
                                 0.01,
                                 1.0,
                                 1000.0,
                                 inch * 1e-6,
                                 inch * 1e-3,
                                 0.9144,
                                 1e-10,
                                 1e-9,
                                 1e-6,
                                 0.1,
                                 10.0,
                                 100.0,
                                 1e9,
                                 149597870700.0,
                                 9.4607e15,
                                 3.0857e16,
                                 survey_foot,
                                 survey_foot / 12,
                                 survey_foot * 3,
                                 survey_foot * 5280};
  return insunits >= 1 && insunits <= std::ssize(metres) ? std::optional(metres[insunits - 1]) : std::nullopt;
}

Point heading_of(double degrees) {
  return {std::cos(degrees * std::numbers::pi / 180), std::sin(degrees * std::numbers::pi / 180), 0};
}

/// `side` is 1 if the text starts at its point, -1 if it ends there, and 0 if that is its middle.
Curve extent_of_text(std::string_view words, Point at, Point way, int side, double height) {
  constexpr double half_letter = 0.4;  // In heights.
  const std::size_t letters = std::min({words.size(), words.find('\n'), std::size_t{20}});
  const Point middle = at + way * (side * half_letter * height * static_cast<double>(letters));
  return {{middle, middle + Point{-way.y, way.x, 0} * height}};
}

class SectionReader {
 public:
  explicit SectionReader(std::string_view bytes) : bytes_(bytes) {
    RecordReader records(bytes);
    for (auto record = records.next(); record;) {
      std::vector<Record> vertices;
      auto next = records.next();
      for (; next && record->kind == "POLYLINE" && next->kind == "VERTEX"; next = records.next())
        vertices.push_back(std::move(*next));
      read(*record, vertices);
      record = std::move(next);
    }
  }

  std::optional<double> metres_per_unit;
  std::map<std::string, Layer> layers;
  std::map<std::string, Block> blocks;
  Block model_space;

 private:
  void read(const Record& record, std::span<const Record> vertices) {
    const Groups groups = record.groups();
    if (record.kind == "SECTION") {
      section_ = groups.text(2);
      target_ = &model_space;
      if (section_ == "HEADER") read_header(groups);
    } else if (section_ == "TABLES" && record.kind == "LAYER") {
      Layer& layer = layer_named(groups.text(2));
      layer.is_frozen = (groups.whole(70) & 1) != 0;
      layer.is_off = groups.whole(62) < 0;
    } else if (record.kind == "BLOCK") {
      constexpr int external = 4;
      const std::string name = decoded_(groups.text(2));
      target_ = &blocks[folded(name)];
      *target_ = {name, groups.point(10)};
      if ((groups.whole(70) & external) != 0)
        target_->reference = decoded_(groups.text(groups.text(1).empty() ? 2 : 1));
    } else if (section_ == "ENTITIES" || section_ == "BLOCKS") {
      add_entity(record, vertices);
    }
  }

  void read_header(Groups header) {
    std::map<std::string_view, Groups> values;
    for (const Groups variable : header.split_at(9)) values[variable.text(9)] = variable;
    metres_per_unit = metres_in(values["$INSUNITS"].whole(70));
    decoded_ = {values["$ACADVER"].text(1), values["$DWGCODEPAGE"].text(3), bytes_};
  }

  Layer& layer_named(std::string_view spelling) {
    Layer*& known = spellings_[spelling];
    if (known != nullptr) return *known;
    const std::string name = spelling.empty() ? "0" : decoded_(spelling);
    known = &layers.try_emplace(folded(name), Layer{name}).first->second;
    return *known;
  }

  void add_entity(const Record& record, std::span<const Record> vertices) {
    static const std::set<std::string_view> notation = {
        "ENDSEC", "ENDBLK",    "SEQEND",      "ATTDEF",  "DIMENSION",  "ARC_DIMENSION",
        "LEADER", "MLEADER",   "MULTILEADER", "POINT",   "RAY",        "XLINE",
        "SHAPE",  "TOLERANCE", "VIEWPORT",    "WIPEOUT", "ACAD_TABLE", "LIGHT"};
    const Groups groups = record.groups();
    if (notation.contains(record.kind)) return;
    Entity entity = {&layer_named(groups.text(8))};
    bool is_shown = groups.whole(60) == 0 && groups.whole(67) == 0;
    if (record.kind == "INSERT") {
      entity.insert = insert_of(groups);
      shows_attributes_ = is_shown && !entity.layer->is_frozen;
    } else if (record.kind == "TEXT" || record.kind == "ATTRIB") {
      const bool is_attribute = record.kind == "ATTRIB";
      is_shown = is_shown && (!is_attribute || (shows_attributes_ && (groups.whole(70) & 1) == 0));
      set_text(entity, groups, groups.whole(is_attribute ? 74 : 73));
    } else if (record.kind == "MTEXT") {
      set_mtext(entity, groups);
    } else if (auto curves = curves_of(record, vertices)) {
      entity.curves = std::move(*curves);
    } else {
      entity.unread = as_utf8(excerpt(record.kind));
    }
    for (const Curve& curve : entity.curves)
      limits::drawn_points.check(points_ += static_cast<double>(curve.line.size()));
    if (is_shown) target_->entities.push_back(std::move(entity));
  }

  [[nodiscard]] Insert insert_of(Groups insert) const {
    const Point way = heading_of(insert.number(50));
    return {decoded_(insert.text(2)),
            plane_of(insert) * Transform{way, {-way.y, way.x, 0}, {0, 0, 1}, insert.point(10)},
            {insert.number(41, 1), insert.number(42, 1), insert.number(43, 1)},
            {insert.number(44), insert.number(45), 0},
            std::max(insert.whole(70), 1),
            std::max(insert.whole(71), 1)};
  }

  void set_text(Entity& entity, Groups text, int vertical) const {
    enum Justified { left = 0, right = 2, aligned = 3, fitted = 5 };
    const int justified = text.whole(72);
    const Point first = text.point(10), second = text.point(11, first);
    const Point at = justified == aligned || justified == fitted ? (first + second) * 0.5
                     : justified == left && vertical == 0        ? first
                                                                 : second;
    const Transform plane = plane_of(text);
    entity.words = plain_text(decoded_(text.text(1)), false);
    entity.curves = {extent_of_text(*entity.words, plane(at), plane.turn(heading_of(text.number(50))),
                                    justified == left    ? 1
                                    : justified == right ? -1
                                                         : 0,
                                    text.number(40))};
  }

  void set_mtext(Entity& entity, Groups text) const {
    std::string chunks;
    for (const Groups chunk : text.split_at(3)) chunks += chunk.text(3);
    const Point way = text.point(11, heading_of(text.number(50)));
    entity.words = plain_text(decoded_(chunks += text.text(1)), true);
    entity.curves = {extent_of_text(*entity.words, text.point(10), way * (1 / std::max(norm(way), 1e-9)),
                                    1 - (std::clamp(text.whole(71), 1, 9) - 1) % 3, text.number(40))};
  }

  std::string_view bytes_;
  std::string_view section_;
  Decoder decoded_;
  std::map<std::string_view, Layer*> spellings_;
  Block* target_ = &model_space;
  bool shows_attributes_ = true;  // Those that follow an insert are hidden with it.
  double points_ = 0;
};

/// Puts blocks in place. What is on layer 0 of a block takes the layer of its insert.
class Flattener {
 public:
  explicit Flattener(const SectionReader& file) : file_(file) {
    drawing.metres_per_unit = file.metres_per_unit;
    for (const auto& [key, layer] : file.layers) {
      if (layer.is_frozen || layer.is_off) drawing.hidden[layer.name] = 0;
    }
    place(file.model_space, {}, nullptr, 0);
  }

  Drawing drawing;

 private:
  void place(const Block& block, const Transform& to, const Layer* outer, std::size_t depth) {
    limits::nesting.check(depth);
    limits::drawn_points.check(++points_);
    for (const Entity& entity : block.entities) {
      const Layer& layer = outer != nullptr && entity.layer->name == "0" ? *outer : *entity.layer;
      limits::drawn_points.check(points_ += 1.0 + static_cast<double>(entity.words.value_or("").size()) / 8);
      if (layer.is_frozen || (layer.is_off && !entity.insert)) {
        ++drawing.hidden[layer.name];
      } else if (entity.insert) {
        insert(*entity.insert, to, layer, depth);
      } else if (entity.words) {
        const Vec2 at = in_plan(to(entity.curves[0].line[0]));
        drawing.texts.push_back(
            {at, distance(at, in_plan(to(entity.curves[0].line[1]))), *entity.words, layer.name});
      } else if (!entity.unread.empty()) {
        ++drawing.unread[{layer.name, entity.unread}];
      } else {
        for (const Curve& curve : entity.curves) add_stroke(curve, to, layer, block);
      }
    }
  }

  static Vec2 in_plan(Point at) {
    limits::coordinate.check(std::abs(at.x) + std::abs(at.y));
    return {at.x, -at.y};
  }

  void add_stroke(const Curve& curve, const Transform& to, const Layer& layer, const Block& block) {
    limits::drawn_points.check(points_ += 1.0 + static_cast<double>(curve.line.size()));
    if (curve.line.size() < 2) return;
    Stroke stroke = {{}, layer.name, {}, curve.width * std::sqrt(norm(to.x) * norm(to.y))};
    limits::coordinate.check(std::abs(stroke.width));
    for (const Point point : curve.line) {
      stroke.line.push_back(in_plan(to(point)));
      if (curve.is_face) stroke.bottom = std::min(to(point).z, stroke.bottom.value_or(infinity));
    }
    if (curve.centre) stroke.centre = in_plan(to(*curve.centre));
    if (&block != &file_.model_space) {
      stroke.block = excerpt(block.name);
      stroke.outer_block = outermost_;
      stroke.insert = inserts_;
    }
    drawing.strokes.push_back(std::move(stroke));
  }

  void insert(const Insert& insert, const Transform& to, const Layer& layer, std::size_t depth) {
    const auto found = file_.blocks.find(folded(insert.block));
    if (found == file_.blocks.end()) return void(drawing.references.insert(insert.block));
    const Block& block = found->second;
    if (!block.reference.empty() && block.entities.empty()) drawing.references.insert(block.reference);
    if (depth == 0) outermost_ = excerpt(block.name);
    for (int row = 0; row < insert.rows; ++row) {
      for (int column = 0; column < insert.columns; ++column) {
        if (depth == 0) ++inserts_;
        place(block,
              to * insert.placement *
                  Transform::moving({column * insert.spacing.x, row * insert.spacing.y, 0}) *
                  Transform::scaling(insert.scale) * Transform::moving(block.base * -1),
              &layer, depth + 1);
      }
    }
  }

  const SectionReader& file_;
  double points_ = 0;
  std::size_t inserts_ = 0;
  std::string outermost_;
};

}  // namespace

Drawing parse_drawing(std::string_view bytes) {
  const std::string text = is_binary(bytes) ? std::string(bytes) : as_text(std::string(bytes));
  return std::move(Flattener(SectionReader(text)).drawing);
}

}  // namespace voxway::dxf
