// A floor plan from a drawing. The names of its layers say what is a wall, and a door is known by its swing:
// an arc round the hinge, from the shut leaf to the open one.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/names.hpp"
#include "geometry/box.hpp"
#include "geometry/plan_index.hpp"
#include "io/fail.hpp"
#include "io/map/dxf_drawing.hpp"
#include "io/map/map_formats.hpp"
#include "io/mesh/model_builder.hpp"
#include "io/mesh/read_options.hpp"
#include "io/text.hpp"
#include "site/floor_at.hpp"

namespace voxway {
namespace {

using DrawnStroke = DxfDrawing::Stroke;
using Segment = std::array<Vec2, 2>;

constexpr double drawn_door_height = 2.1;
constexpr double thickest_wall = 0.5;
/// The ground reaches this far round the walls, so that a route can leave the building.
constexpr double drawn_ground = 3;

/// A layer of `openings` has both doors and windows.
enum class Role { ignored, walls, doors, openings };

Role role_of(const std::string& layer, const ReadOptions& options) {
  static const std::vector<std::string> walls = {
      "wall",    "*wand*",  "*wände*", "mur",     "cloison", "pared", "parede", "стен",     "墙",
      "牆",      "壁",      "column",  "cols",    "stütze",  "柱",    "window", "wind",     "glaz",
      "fenster", "fenêtre", "fenetre", "ventana", "окн",     "窗",    "窓",     "partition"};
  static const std::vector<std::string> doors = {"door",  "*tür*", "*tuer*", "porte", "puerta",
                                                 "porta", "двер",  "门",     "門",    "ドア"};
  static const std::vector<std::string> others = {"stem", "foot", "found", "fndn", "patt", "hatch",
                                                  "iden", "anno", "text",  "tag",  "dim",  "demo",
                                                  "ovhd", "head", "above", "below"};
  if (is_excluded(options, layer)) return Role::ignored;
  if (matches_any(options.doors, layer)) return Role::doors;
  if (matches_any(options.walls, layer)) return Role::walls;
  // The layers of another drawing that is bound in start with its name.
  const std::string own = layer.substr(layer.find_last_of("$|") + 1);
  if (matches_any(others, own)) return Role::ignored;
  const bool is_door = options.doors.empty() && matches_any(doors, own);
  const bool is_wall = matches_any(walls, own);
  if ((options.doors.empty() && Pattern("opening").matches(own)) || (is_door && is_wall))
    return Role::openings;
  return is_door ? Role::doors : is_wall && options.walls.empty() ? Role::walls : Role::ignored;
}

Box box_around(std::span<const DrawnStroke> strokes) {
  Box box = Box::none();
  for (const DrawnStroke& stroke : strokes) {
    for (const Vec2 at : stroke.line) box = box.with({at.x, 0, at.z});
  }
  return box;
}

/// The straight pieces of some strokes, by place.
class Segments {
 public:
  Segments(std::span<const DrawnStroke> strokes, const Box& box) {
    for (const DrawnStroke& stroke : strokes) {
      for (std::size_t i = 1; i < stroke.line.size(); ++i) {
        if (stroke.line[i - 1] != stroke.line[i]) all_.push_back({stroke.line[i - 1], stroke.line[i]});
      }
    }
    index_ = {plan(box.min), plan(box.max), std::max(distance(box.min, box.max) / 256, 2.0), all_.size(),
              [&](std::size_t i) { return all_[i]; }};
  }

  /// Calls `visit(a, b)` for those that may be within `reach`, some more than once.
  template <class Visit>
  void near(Vec2 at, double reach, Visit visit) const {
    index_.near({&at, 1}, reach, [&](std::span<const std::uint32_t> bucket) {
      for (const std::uint32_t i : bucket) visit(all_[i][0], all_[i][1]);
    });
  }

  /// To the nearest that runs this way and is at least so long, up to `reach`.
  [[nodiscard]] double distance_along(Vec2 at, Vec2 way, double least_length, double reach) const {
    near(at, reach, [&](Vec2 a, Vec2 b) {
      if (distance(a, b) >= least_length && std::abs(dot(way, unit(b - a))) > 0.95)
        reach = std::min(reach, std::sqrt(squared_distance(at, a, b)));
    });
    return reach;
  }

 private:
  std::vector<Segment> all_;
  PlanIndex index_;
};

class DxfPlan {
 public:
  DxfPlan(DxfDrawing drawing, const ReadOptions& options) : drawing_(std::move(drawing)) {
    const double scale = metres_per_unit(options, drawing_.metres_per_unit);
    std::map<std::string, Role> roles;
    for (DrawnStroke& stroke : drawing_.strokes) {
      if (!roles.contains(stroke.layer)) roles[stroke.layer] = role_of(stroke.layer, options);
      Role role = roles[stroke.layer];
      if (role != Role::doors && !stroke.block.empty() && role_of(stroke.block, options) == Role::doors)
        role = Role::doors;
      for (Vec2& at : stroke.line) at = at * scale;
      if (stroke.centre) stroke.centre = *stroke.centre * scale;
      if (role != Role::ignored)
        (role == Role::walls ? walls_ : role == Role::doors ? leaves_ : mixed_).push_back(std::move(stroke));
    }
    std::map<std::string, std::string> listed;
    for (const auto& [layer, role] : roles)
      listed[layer] = role == Role::ignored ? "ignored" : role == Role::walls ? "walls" : "doors";
    for (const std::string& layer : drawing_.frozen) listed[layer] = "frozen";
    if (walls_.empty()) refuse_without_walls(listed);
    box_ = box_around(walls_);
    if (!options.unit) check_size(scale);
    for (DxfDrawing::Text& text : drawing_.texts) {
      const bool is_used = add_place(text, scale, options);
      if (!listed.contains(text.layer) || (is_used && listed[text.layer] == "ignored"))
        listed[text.layer] = is_used ? "text" : "ignored";
    }
    for (const auto& [layer, role] : listed) file_.layers.push_back({layer, role});
  }

  ModelFile build() {
    leaves_.insert(leaves_.end(), mixed_.begin(), mixed_.end());
    find_swings();
    find_sliding_doors();
    // What a swing does not account for on a layer of openings is a window.
    std::copy_if(mixed_.begin(), mixed_.end(), std::back_inserter(walls_),
                 [&](const DrawnStroke& stroke) { return !is_in_swing(stroke); });
    const Vec2 low = plan(box_.min) - Vec2{drawn_ground, drawn_ground};
    const Vec2 high = plan(box_.max) + Vec2{drawn_ground, drawn_ground};
    LevelPlan plan;
    plan.floors = {{{low, {high.x, low.z}, high, {low.x, high.z}, low}}};
    for (const DrawnStroke& stroke : walls_) plan.walls.push_back({stroke.line, stroke.layer});
    const Segments walls(walls_, box_);
    Model& model = file_.model;
    for (const auto& [a, b] : doors_) {
      open_wall(a, b, walls, plan);
      const Vec2 along = unit(b - a);
      model.site.doors.push_back({"",
                                  "",
                                  {(a.x + b.x) / 2, -(a.z + b.z) / 2, 0},
                                  {along.x, -along.z, 0},
                                  distance(a, b),
                                  drawn_door_height});
    }
    Model level;
    add_level(level, plan, 0, drawn_wall_height);
    add_objects(model, level, {.y = {0, 0, 1}, .z = {0, -1, 0}}, [](const Object& object) { return object; });
    model.up = Up::z;
    model.site.floors = {{"Floor", 0}};
    return std::move(file_);
  }

 private:
  [[noreturn]] static void refuse_without_walls(const std::map<std::string, std::string>& layers) {
    std::vector<std::string> names;
    names.reserve(layers.size());
    for (const auto& layer : layers) names.push_back('"' + excerpt(layer.first) + '"');
    fail("no layer is known to hold walls. Name one with --walls. There are: {}",
         names.empty() ? "none" : short_list(names));
  }

  /// The likely unit is the one in which the doors, or else the whole, are of the most usual size.
  void check_size(double scale) const {
    constexpr double smallest = 2.5, largest = 2000, usual = 30, usual_door = 0.85;
    const double across = distance(box_.min, box_.max);
    if (across >= smallest && across <= largest) return;
    std::vector<double> radii;
    for (const auto* strokes : {&leaves_, &mixed_}) {
      for (const DrawnStroke& stroke : *strokes) {
        if (stroke.centre) radii.push_back(distance(*stroke.centre, stroke.line[0]));
      }
    }
    std::sort(radii.begin(), radii.end());
    const double off = radii.empty() ? across / usual : radii[radii.size() / 2] / usual_door;
    constexpr std::array names = {"mm", "cm", "m", "in", "ft"};
    const auto error = [&](std::size_t i) {
      return std::abs(std::log(off / scale * metres_per_unit({.unit = static_cast<Unit>(i)})));
    };
    std::size_t best = 0;
    for (std::size_t i = 1; i < names.size(); ++i) best = error(i) < error(best) ? i : best;
    fail("by the unit that it states, its walls are {:.2f} m across, which no building is. Try --unit {}.",
         across, names[best]);
  }

  /// Sizes, areas and long notes name no place.
  bool add_place(const DxfDrawing::Text& text, double scale, const ReadOptions& options) {
    constexpr std::size_t longest = 60;
    static const std::vector<std::string> notes = {"dim", "title", "border"};
    const std::string& words = text.words;
    const Point at = {text.at.x * scale, 0, text.at.z * scale};
    const std::string plain = folded(words);
    const bool is_measure =
        !words.empty() && std::isdigit(static_cast<unsigned char>(words[0])) != 0 &&
        (words.find_first_of("'\"") != std::string::npos || plain.ends_with("m2") || plain.ends_with("sf"));
    if (words.empty() || words.size() > longest || is_measure || !box_.overlaps({at, at}) ||
        matches_any(notes, text.layer) || is_excluded(options, text.layer))
      return false;
    file_.model.site.places.push_back({words, site::along_model(at, Up::z)});
    return true;
  }

  void find_swings() {
    std::vector<DrawnStroke> straight;
    std::copy_if(leaves_.begin(), leaves_.end(), std::back_inserter(straight),
                 [](const DrawnStroke& stroke) { return !stroke.centre; });
    const Segments leaves(straight, box_);
    const Segments walls(walls_, box_);
    for (const DrawnStroke& arc : leaves_) {
      if (!arc.centre) continue;
      const Vec2 hinge = *arc.centre;
      const double radius = distance(hinge, arc.line[0]);
      if (radius < 0.3 || radius > 2.5 || distance(arc.line[0], arc.line.back()) < 0.2 * radius) continue;
      // The leaf is drawn open. Where that does not tell, the shut end is the one that lies along a wall.
      const auto shut_score = [&](Vec2 end) {
        const Vec2 way = unit(end - hinge);
        const bool has_leaf = leaves.distance_along((hinge + end) * 0.5, way, 0.6 * radius, 0.1) < 0.1;
        return walls.distance_along(end, way, 0, 1) + walls.distance_along(hinge, way, 0, 1) +
               (has_leaf ? 2 : 0);
      };
      swings_.push_back(&arc);
      add_door(hinge, shut_score(arc.line[0]) <= shut_score(arc.line.back()) ? arc.line[0] : arc.line.back());
    }
  }

  /// Two leaves that meet are one door, and so are two swings of one leaf.
  void add_door(Vec2 hinge, Vec2 end) {
    constexpr double meeting = 0.1;
    for (Segment& other : doors_) {
      if (distance(other[0], hinge) < meeting && distance(other[1], end) < meeting) return;
      if (distance(other[1], end) < meeting && dot(unit(end - hinge), unit(other[1] - other[0])) < -0.95)
        return void(other[1] = hinge);
    }
    doors_.push_back({hinge, end});
  }

  /// A block on a door layer that has no swing is as wide as its longest line.
  void find_sliding_doors() {
    std::map<std::size_t, std::vector<Vec2>> blocks;
    std::map<std::size_t, Vec2> longest;
    for (const DrawnStroke& stroke : std::span(leaves_).first(leaves_.size() - mixed_.size())) {
      if (stroke.insert == 0) continue;
      blocks[stroke.insert].insert(blocks[stroke.insert].end(), stroke.line.begin(), stroke.line.end());
      if (const Vec2 along = stroke.line[1] - stroke.line[0]; norm(along) > norm(longest[stroke.insert]))
        longest[stroke.insert] = along;
    }
    for (const DrawnStroke* swing : swings_) blocks.erase(swing->insert);
    for (const auto& [insert, points] : blocks) {
      const Line line = Line::through({}, longest[insert], norm(longest[insert]));
      Interval along;
      Interval across;
      for (const Vec2 point : points) {
        along.add(line.along(point));
        across.add(line.distance(point));
      }
      const Line middle = {line.normal, (across.low + across.high) / 2};
      if (along.high - along.low >= 0.5 && along.high - along.low < 10 &&
          across.high - across.low <= thickest_wall)
        doors_.push_back({middle.at(along.low), middle.at(along.high)});
    }
  }

  [[nodiscard]] bool is_in_swing(const DrawnStroke& stroke) const {
    return std::any_of(swings_.begin(), swings_.end(), [&](const DrawnStroke* arc) {
      const double reach = distance(*arc->centre, arc->line[0]) + thickest_wall / 2;
      return std::all_of(stroke.line.begin(), stroke.line.end(),
                         [&](Vec2 at) { return distance(at, *arc->centre) <= reach; });
    });
  }

  /// If walls run on through a door, cuts them there and closes their cut ends with jambs.
  static void open_wall(Vec2 a, Vec2 b, const Segments& walls, LevelPlan& plan) {
    const Vec2 middle = (a + b) * 0.5;
    const Vec2 along = unit(b - a);
    const Vec2 out = left_of(along);
    Interval faces;
    walls.near(middle, thickest_wall, [&](Vec2 from, Vec2 to) {
      const Vec2 offset = nearest_on_segment(middle, from, to) - middle;
      if (std::abs(dot(along, unit(to - from))) > 0.95 && std::abs(dot(offset, along)) < 0.1 &&
          norm(offset) < thickest_wall)
        faces.add(dot(offset, out));
    });
    if (faces.empty() || std::max(faces.low, -faces.high) > thickest_wall / 2) return;
    plan.doors.push_back({middle, distance(a, b), along});
    for (const Vec2 end : {a, b}) plan.walls.push_back({{end + out * faces.low, end + out * faces.high}, ""});
  }

  DxfDrawing drawing_;
  std::vector<DrawnStroke> walls_;
  std::vector<DrawnStroke> leaves_;  // Those of `mixed_` come last.
  std::vector<DrawnStroke> mixed_;
  std::vector<const DrawnStroke*> swings_;
  std::vector<Segment> doors_;
  Box box_;  // Of the walls.
  ModelFile file_;
};

}  // namespace

ModelFile parse_dxf(std::string_view bytes, const ReadOptions& options) {
  return DxfPlan(parse_dxf_drawing(bytes), options).build();
}

}  // namespace voxway
