// Reads through dxflib, by Autodesk's DXF reference.
#include "io/map/dxf_drawing.hpp"

#include <dxflib/dl_creationadapter.h>
#include <dxflib/dl_dxf.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/limits.hpp"
#include "io/lines.hpp"
#include "io/mesh/transform.hpp"

namespace voxway {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

/// dxflib trusts counts, and stops reading at a long line. This gives it only pairs that are safe.
std::string checked_pairs(std::string_view text) {
  constexpr std::size_t longest_value = 1000;
  if (text.starts_with("AutoCAD Binary DXF") || text.starts_with("AC10"))
    fail("it is a binary DXF or a DWG file. Save the drawing as ASCII DXF.");
  std::string pairs;
  bool ends = false;
  std::string_view entity;
  for (Lines lines(text); !ends && lines.next_filled();) {
    const auto code = parse_number(lines.text());
    if (!code || std::abs(*code) > 1071 || *code != std::floor(*code))
      fail("line {}: \"{}\" is no group code. Save the drawing as ASCII DXF.", lines.number(),
           excerpt(lines.text()));
    if (!lines.next()) break;
    if (*code == 0) entity = lines.text();
    ends = entity == "EOF";
    if (entity == "HATCH" || entity == "LEADER" || entity == "DIMENSION") {
      if (*code == 0) pairs += "0\nUNREAD\n";
      continue;
    }
    const bool is_count =
        (entity == "LWPOLYLINE" && *code == 90) || (entity == "SPLINE" && *code >= 72 && *code <= 74);
    const bool is_number = is_count || (*code >= 10 && *code < 60);
    const double number = parse_number(lines.text()).value_or(NAN);
    if (is_number && entity != "SECTION" &&
        !(is_count ? number >= 0 && 4 * number < static_cast<double>(lines.rest().size())
                   : std::isfinite(number)))
      fail("line {}: \"{}\" is not a number that can stand there. Save the drawing again.", lines.number(),
           excerpt(lines.text()));
    fmt::format_to(std::back_inserter(pairs), "{}\n{}\n", static_cast<int>(*code),
                   lines.text().substr(0, longest_value));
  }
  if (!ends) fail("\"EOF\" is missing. The file is cut short: save it again.");
  return pairs;
}

/// Points along an arc, about 5 degrees apart. `across` and `up` are its half axes.
std::vector<Point> arc_points(Point centre, Point across, Point up, double from, double sweep) {
  const int pieces = 1 + static_cast<int>(std::min(std::abs(sweep), 7.0) / (5 * radians_per_degree));
  std::vector<Point> points;
  for (int i = 0; i <= pieces; ++i) {
    const double angle = from + sweep * i / pieces;
    points.push_back(centre + across * std::cos(angle) + up * std::sin(angle));
  }
  return points;
}

double anticlockwise(double from, double to) {
  const double sweep = std::fmod(to - from, 2 * std::numbers::pi);
  return sweep > 1e-9 ? sweep : sweep + 2 * std::numbers::pi;
}

struct DxfEntity {
  std::string layer;
  std::vector<Point> line = {};
  std::optional<Point> centre = {};
  std::optional<std::string> words = {};  // Text has one point.
  std::optional<DL_InsertData> insert = {};
  Transform plane = {};  // Of an insert.
};

struct DxfBlock {
  Point base;
  std::vector<DxfEntity> entities;
};

class DxfReader : public DL_CreationAdapter {
 public:
  DxfDrawing drawing;
  std::map<std::string, DxfBlock> blocks;
  DxfBlock model_space;

  void setVariableInt(const std::string& key, int value, int) override {
    constexpr std::array metres = {1.0, 0.0254, 0.3048, 1609.344, 0.001, 0.01, 1.0, 1000.0};
    if (key == "$INSUNITS" && value >= 0 && value < std::ssize(metres))
      drawing.metres_per_unit = metres[value];
  }
  void setVariableString(const std::string& key, const std::string& value, int) override {
    if (key == "$DWGCODEPAGE" && lower_case(value).starts_with("ansi_")) code_page_ = "CP" + value.substr(5);
  }
  void addLayer(const DL_LayerData& data) override {
    if ((data.flags & 1) != 0 || data.off || attributes.getColor() < 0)
      drawing.frozen.insert(decoded(data.name));
  }
  void addBlock(const DL_BlockData& data) override {
    target_ = &blocks[decoded(data.name)];
    target_->base = {data.bpx, data.bpy, 0};
  }
  void endBlock() override { target_ = &model_space; }

  void addLine(const DL_LineData& data) override {
    add({{}, {{data.x1, data.y1, 0}, {data.x2, data.y2, 0}}});
  }
  void addArc(const DL_ArcData& data) override {
    const double from = data.angle1 * radians_per_degree;
    add_arc({data.cx, data.cy, 0}, data.radius, from, anticlockwise(from, data.angle2 * radians_per_degree));
  }
  void addCircle(const DL_CircleData& data) override {
    add_arc({data.cx, data.cy, 0}, data.radius, 0, 2 * std::numbers::pi);
  }
  void addEllipse(const DL_EllipseData& data) override {
    const Point minor = Point{-data.my, data.mx, 0} * (data.ratio * plane().x.x);
    add({{},
         arc_points({data.cx, data.cy, 0}, {data.mx, data.my, 0}, minor, data.angle1,
                    anticlockwise(data.angle1, data.angle2))});
  }
  void addTrace(const DL_TraceData& data) override { addSolid(data); }
  void addSolid(const DL_SolidData& data) override {
    DxfEntity solid;
    for (const int i : {0, 1, 3, 2, 0}) solid.line.push_back(plane()({data.x[i], data.y[i], 0}));
    add(std::move(solid));
  }
  /// Its control polygon stands for it.
  void addSpline(const DL_SplineData&) override { last_ = first_ = {}; }
  void addControlPoint(const DL_ControlPointData& data) override {
    const DL_VertexData next(data.x, data.y, 0, 0);
    if (last_) add({{}, {{last_->x, last_->y, 0}, {next.x, next.y, 0}}});
    last_ = next;
  }

  void addPolyline(const DL_PolylineData& data) override {
    constexpr int meshes = 16 | 64;
    last_ = first_ = {};
    polyline_ = {(data.flags & 1) != 0, (data.flags & meshes) != 0, attributes, plane()};
  }
  void addVertex(const DL_VertexData& data) override {
    if (last_) add_side(*last_, data);
    if (!first_) first_ = data;
    last_ = data;
  }
  void endEntity() override {
    if (first_ && polyline_.closed) add_side(*last_, *first_);
    last_ = first_ = {};
  }

  void addInsert(const DL_InsertData& data) override {
    DxfEntity entity = {.layer = {}, .insert = data, .plane = plane()};
    entity.insert->name = decoded(data.name);
    add(std::move(entity));
  }
  void addText(const DL_TextData& data) override {
    const std::string words = plain_dxf_text(decoded(data.text), false);
    const bool aligned =
        (data.hJustification != 0 || data.vJustification != 0) && std::isfinite(data.apx + data.apy);
    const int side = data.hJustification == 0 ? 1 : data.hJustification == 2 ? -1 : 0;
    add_text(words, plane()(aligned ? Point{data.apx, data.apy, 0} : Point{data.ipx, data.ipy, 0}),
             side * data.height, data.angle);
  }
  void addAttribute(const DL_AttributeData& data) override { addText(data); }
  void addMTextChunk(const std::string& text) override { chunks_ += text; }
  void addMText(const DL_MTextData& data) override {
    const std::string words = plain_dxf_text(decoded(std::exchange(chunks_, "") + data.text), true);
    add_text(words, {data.ipx, data.ipy, 0},
             (1 - (std::clamp(data.attachmentPoint, 1, 9) - 1) % 3) * data.height, data.angle);
  }

 private:
  struct Polyline {
    bool closed = false;
    bool is_mesh = false;
    DL_Attributes attributes = {};  // A vertex may not repeat them.
    Transform plane = {};
  };

  /// An entity that faces down is mirrored, by the reference's arbitrary axis algorithm.
  Transform plane() {
    return getExtrusion()->getDirection()[2] < 0 ? Transform{.x = {-1, 0, 0}} : Transform{};
  }
  [[nodiscard]] std::string decoded(const std::string& text) const {
    return as_utf8(text, code_page_.c_str());
  }

  void add(DxfEntity entity) { add(std::move(entity), attributes); }
  void add(DxfEntity entity, const DL_Attributes& own) {
    entity.layer = decoded(own.getLayer());
    if (!own.isInPaperSpace()) target_->entities.push_back(std::move(entity));
  }
  void add_arc(Point centre, double radius, double from, double sweep) {
    const Transform to = plane();
    add({{}, arc_points(to(centre), to.x * radius, to.y * radius, from, sweep), to(centre)});
  }
  /// A bulge is the tangent of a quarter of the arc's angle.
  void add_side(const DL_VertexData& from, const DL_VertexData& to) {
    const Point a = {from.x, from.y, 0}, b = {to.x, to.y, 0};
    DxfEntity side = {{}, {a, b}};
    if (std::abs(from.bulge) > 1e-6) {
      const Point centre =
          (a + b) * 0.5 + Point{a.y - b.y, b.x - a.x, 0} * ((1 - from.bulge * from.bulge) / (4 * from.bulge));
      const Point spoke = a - centre;
      side = {{},
              arc_points(centre, spoke, {-spoke.y, spoke.x, 0}, 0, 4 * std::atan(from.bulge)),
              polyline_.plane(centre)};
    }
    for (Point& point : side.line) point = polyline_.plane(point);
    if (!polyline_.is_mesh) add(std::move(side), polyline_.attributes);
  }
  /// `height` is negative if the text ends at its point, and 0 if that is its middle.
  void add_text(const std::string& words, Point at, double height, double angle) {
    constexpr double half_letter = 0.4;  // In heights.
    const double half = half_letter * height * static_cast<double>(std::min<std::size_t>(words.size(), 20));
    add({{}, {at + Point{std::cos(angle), std::sin(angle), 0} * half}, {}, words});
  }

  DxfBlock* target_ = &model_space;
  std::string code_page_ = "CP1252";
  std::string chunks_;
  Polyline polyline_;
  std::optional<DL_VertexData> first_;
  std::optional<DL_VertexData> last_;
};

/// Puts blocks in place. What is on layer 0 of a block takes the layer of its insert.
class DxfFlattener {
 public:
  explicit DxfFlattener(DxfReader& reader) : reader_(reader) {}

  void place(const DxfBlock& block, const Transform& to, const std::string& outer_layer, std::size_t depth) {
    limits::nesting.check(depth);
    DxfDrawing& drawing = reader_.drawing;
    const auto in_plan = [&](Point point) {
      const Point at = to(point);
      limits::coordinate.check(std::abs(at.x) + std::abs(at.y));
      return Vec2{at.x, -at.y};
    };
    limits::drawn_points.check(++points_);
    for (const DxfEntity& entity : block.entities) {
      const std::string& layer = entity.layer == "0" && depth > 0 ? outer_layer : entity.layer;
      limits::drawn_points.check(points_ += 1.0 + static_cast<double>(entity.line.size()));
      if (drawing.frozen.contains(layer)) continue;
      if (depth == 0) outermost_ = entity.insert ? entity.insert->name : "";
      if (entity.insert) {
        insert(entity, to, layer, depth);
      } else if (entity.words) {
        drawing.texts.push_back({in_plan(entity.line[0]), *entity.words, layer});
      } else {
        DxfDrawing::Stroke stroke = {{}, layer, {}, outermost_, depth > 0 ? inserts_ : 0};
        for (const Point point : entity.line) stroke.line.push_back(in_plan(point));
        if (entity.centre) stroke.centre = in_plan(*entity.centre);
        drawing.strokes.push_back(std::move(stroke));
      }
    }
  }

 private:
  void insert(const DxfEntity& entity, const Transform& to, const std::string& layer, std::size_t depth) {
    const DL_InsertData& data = *entity.insert;
    const auto block = reader_.blocks.find(data.name);
    if (block == reader_.blocks.end()) return;
    const double half = data.angle * radians_per_degree / 2;
    const Transform placed = to * entity.plane * Transform::moving({data.ipx, data.ipy, 0}) *
                             Transform::turning({0, 0, std::sin(half)}, std::cos(half));
    for (int row = 0; row < std::max(data.rows, 1); ++row) {
      for (int column = 0; column < std::max(data.cols, 1); ++column) {
        if (depth == 0) ++inserts_;
        place(block->second,
              placed * Transform::moving({column * data.colSp, row * data.rowSp, 0}) *
                  Transform::scaling({data.sx, data.sy, 1}) * Transform::moving(block->second.base * -1),
              layer, depth + 1);
      }
    }
  }

  DxfReader& reader_;
  double points_ = 0;
  std::size_t inserts_ = 0;
  std::string outermost_;
};

}  // namespace

std::string plain_dxf_text(std::string_view text, bool is_mtext) {
  std::string plain;
  while (!text.empty()) {
    const char code = text.size() > 1 ? text[1] : '\0';
    std::size_t used = 1;
    if (unsigned unit = 0; text.starts_with("\\U+") && text.size() >= 7 &&
                           std::from_chars(&text[3], &text[3] + 4, unit, 16).ec == std::errc()) {
      plain += to_utf8({static_cast<char>(unit >> 8), static_cast<char>(unit)}, "UTF-16BE").value_or("");
      used = 7;
    } else if (text.starts_with("%%") && text.size() > 2) {
      const std::map<std::string, const char*> signs = {{"d", "°"}, {"p", "±"}, {"c", "Ø"}, {"%", "%"}};
      if (const auto sign = signs.find(lower_case(text.substr(2, 1))); sign != signs.end())
        plain += sign->second;
      used = 3;
    } else if (is_mtext && text[0] == '\\') {
      const bool has_value = std::string_view("ACcFfHQTWpS").find(code) != std::string_view::npos;
      used = has_value ? std::min(text.find(';'), text.size() - 1) + 1 : 2;
      if (code == 'S') plain += text.substr(2, used - std::min<std::size_t>(used, 3));
      if (code == 'P' || code == '~') plain += ' ';
      if (code == '\\' || code == '{' || code == '}') plain += code;
    } else if (!is_mtext || (text[0] != '{' && text[0] != '}')) {
      plain += text[0];
    }
    text.remove_prefix(std::min(used, text.size()));
  }
  return std::string(trimmed(plain));
}

DxfDrawing parse_dxf_drawing(std::string_view bytes) {
  std::istringstream pairs(checked_pairs(as_text(std::string(bytes))));
  DxfReader reader;
  DL_Dxf().in(pairs, &reader);
  DxfFlattener(reader).place(reader.model_space, {}, "", 0);
  return std::move(reader.drawing);
}

}  // namespace voxway
