// From the strokes of a drawing to walls, doors and rooms.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/names.hpp"
#include "base/ranges.hpp"
#include "io/dxf/doors.hpp"
#include "io/dxf/drawing.hpp"
#include "io/dxf/dxf.hpp"
#include "io/dxf/labels.hpp"
#include "io/dxf/windows.hpp"
#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/model/model_builder.hpp"
#include "io/model/read_options.hpp"
#include "io/text.hpp"
#include "site/building/room_index.hpp"
#include "site/building/section.hpp"
#include "site/floor_at.hpp"

namespace voxway {
namespace dxf {
namespace {

using site::Segment;
using site::SegmentIndex;

constexpr double drawn_door_height = 2.1;
/// The ground reaches this far round the walls, so that a route can leave the building.
constexpr double drawn_ground = 3;

bool is_in_the_way(Role role) {
  return role == Role::walls || role == Role::windows || role == Role::openings;
}

std::string in_quotes(const std::string& name) { return '"' + as_utf8(excerpt(name)) + '"'; }

/// If walls run on through a door, cuts them there and closes their cut ends with jambs.
void open_wall(const Segment& door, const SegmentIndex& walls, LevelPlan& plan) {
  constexpr double thickest = 0.5;
  const Vec2 middle = site::middle_of(door), along = site::direction_of(door), out = left_of(along);
  Interval faces;
  for (const std::uint32_t i : walls.near(middle, thickest)) {
    const Segment& wall = walls.all()[i];
    const Vec2 offset = nearest_on_segment(middle, wall[0], wall[1]) - middle;
    if (site::runs_along(wall, along) && std::abs(dot(offset, along)) < 0.1) faces.add(dot(offset, out));
  }
  if (faces.empty() || std::max(faces.low, -faces.high) > thickest / 2) return;
  plan.doors.push_back({middle, site::span_of(door), along});
  for (const Vec2 end : door) plan.walls.push_back({{end + out * faces.low, end + out * faces.high}, ""});
}

class PlanReader {
 public:
  PlanReader(Drawing drawing, const ReadOptions& options) : drawing_(std::move(drawing)), options_(options) {
    std::map<std::string, Role> blocks;
    const auto is_block_of = [&](const Stroke& stroke, Role role) {
      return ranges::any_of(std::array{&stroke.block, &stroke.outer_block}, [&](const std::string* name) {
        if (!blocks.contains(*name)) blocks[*name] = role_of(*name, options);
        return blocks[*name] == role && !is_excluded(options, stroke.layer);
      });
    };
    for (Stroke& stroke : drawing_.strokes) {
      const Role role = role_of_layer(stroke.layer);
      // The name of a block says more than that of its layer.
      const bool is_window =
          is_block_of(stroke, Role::windows) && (role == Role::unknown || role == Role::doors);
      const Role own = is_block_of(stroke, Role::doors) ? Role::doors : is_window ? Role::windows : role;
      listed_[stroke.layer] = role == Role::walls || role == Role::windows    ? "walls"
                              : role == Role::doors || role == Role::openings ? "doors"
                                                                              : "ignored";
      recognise_arc(stroke);
      strokes_.push_back({std::move(stroke), own});
    }
    for (const auto& [layer, count] : drawing_.hidden) listed_[layer] = "frozen";
    warn_of_unread();
    if (sides_of({Role::walls, Role::windows}).empty()) refuse_without_walls();
  }

  ModelFile build() {
    to_metres();
    drop_lintels();
    drop_repeats();
    const std::vector<Segment> doors = find_doors(strokes_);
    for (const RoledStroke& stroke : strokes_) {
      if (stroke.role == Role::doors && listed_[stroke.layer] == "ignored" && stroke.centre)
        listed_[stroke.layer] = "doors";
      if (is_in_the_way(stroke.role)) add_wall(stroke);
    }
    shut_glazed_gaps(doors);
    const SegmentIndex walls(walls_);
    const Box box = site::box_around(walls_);
    Model& model = file_.model;
    file_.is_plan = true;
    model.up = Up::z;
    model.site.floors = {{"Floor", 0}};
    for (const Segment& door : doors) {
      open_wall(door, walls, plan_);
      const Vec2 at = site::middle_of(door), along = site::direction_of(door);
      model.site.doors.push_back(
          {"", "", {at.x, -at.z, 0}, {along.x, -along.z, 0}, site::span_of(door), drawn_door_height});
    }
    const auto ground = box.grown({drawn_ground, 0, drawn_ground}).outline();
    plan_.floors = {{{ground[0], ground[1], ground[2], ground[3], ground[0]}}};
    Model level;
    add_level(level, plan_, 0, drawn_wall_height);
    add_objects(model, level, {.y = {0, 0, 1}, .z = {0, -1, 0}}, [](const Object& object) { return object; });
    add_places(box);
    if (!site::add_rooms(model, {0, site::straightened(walls_)}))
      file_.warnings.emplace_back(
          "its walls cross each other too often for rooms to be found. Leave out patterns with --exclude.");
    warn_of_open_rooms();
    for (const auto& [layer, role] : listed_) file_.layers.push_back({layer, role});
    return std::move(file_);
  }

 private:
  Role role_of_layer(const std::string& layer) {
    if (!roles_.contains(layer)) roles_[layer] = role_of(layer, options_);
    return roles_[layer];
  }

  [[nodiscard]] std::vector<Segment> sides_of(const std::set<Role>& roles) const {
    std::vector<Segment> sides;
    for (const RoledStroke& stroke : strokes_) {
      if (roles.contains(stroke.role)) site::add_sides(stroke.line, sides);
    }
    return sides;
  }

  void warn(std::string_view what, const std::vector<std::string>& items, std::string_view advice) {
    if (!items.empty()) file_.warnings.push_back(fmt::format("{}: {}. {}", what, short_list(items), advice));
  }

  void warn_of_unread() {
    // Architectural programs have entities of their own for walls, doors and rooms, on any layer.
    static const std::vector<std::string> own_kinds = {"TCH_*", "AEC*", "*PROXY*", "*UNDERLAY"};
    const auto matters = [&](const std::string& layer) { return role_of_layer(layer) > Role::ignored; };
    std::map<std::string, std::size_t> kinds;
    for (const auto& [key, count] : drawing_.unread) {
      if (matters(key.first) ||
          (role_of_layer(key.first) == Role::unknown && matches_any(own_kinds, key.second)))
        kinds[key.second] += count;
    }
    std::vector<std::string> unread, hidden, references;
    for (const auto& [kind, count] : kinds) unread.push_back(fmt::format("{} {}", count, kind));
    for (const auto& [layer, count] : drawing_.hidden) {
      if (count > 0 && matters(layer)) hidden.push_back(fmt::format("{} on {}", count, in_quotes(layer)));
    }
    for (const std::string& name : drawing_.references) references.push_back(in_quotes(name));
    warn("entities that may be walls or doors are not read", unread,
         "Explode them into lines, and save the drawing again.");
    warn("walls or doors are left out, since their layers are frozen or off", hidden,
         "Turn on those that count.");
    warn("external references and missing blocks are not read", references,
         "Bind them, and save the drawing again.");
  }

  [[noreturn]] void refuse_without_walls() const {
    std::vector<std::string> names;
    names.reserve(listed_.size());
    for (const auto& layer : listed_) names.push_back(in_quotes(layer.first));
    std::string message = fmt::format("no layer is known to hold walls. Name one with --walls. There are: {}",
                                      names.empty() ? "none" : short_list(names));
    for (const std::string& warning : file_.warnings)
      message += ". Also, " + warning.substr(0, warning.size() - 1);
    throw Error(message);
  }

  /// The likely unit is the one in which the doors, or else the whole, are of the most usual size.
  double checked_scale() {
    constexpr double smallest = 2.5, largest = 2000, usual = 30, usual_door = 0.85;
    constexpr double narrowest_leaf = 0.4, widest_leaf = 2;
    constexpr std::array names = {"mm", "cm", "m", "in", "ft"};
    const Box box = site::box_around(sides_of({Role::walls, Role::windows}));
    constexpr double most_doors_across = 1000;  // A smaller arc is a handle.
    const double across = distance(box.min, box.max), swing = usual_swing(strokes_);
    const double door = swing * most_doors_across > across ? swing : 0;
    const auto metres = [](std::size_t i) { return metres_per_unit({.unit = static_cast<Unit>(i)}); };
    const auto error = [&](std::size_t i) {
      return std::abs(std::log((door > 0 ? door / usual_door : across / usual) * metres(i)));
    };
    std::size_t best = 0;
    for (std::size_t i = 1; i < names.size(); ++i) best = error(i) < error(best) ? i : best;
    const auto fits_doors = [&](double scale) {
      return door * scale >= narrowest_leaf && door * scale <= widest_leaf;
    };
    const double stated = drawing_.metres_per_unit.value_or(1);
    if (door > 0 && !fits_doors(stated) && fits_doors(metres(best))) {
      if (drawing_.metres_per_unit)
        fail("by the unit that it states, its doors are {:.3g} m wide. Try --unit {}.", door * stated,
             names[best]);
      file_.warnings.push_back(fmt::format(
          "it states no unit. By the size of its doors it is read as with --unit {}.", names[best]));
      return metres(best);
    }
    // Several plans may lie far apart in one drawing.
    if ((swing * stated >= narrowest_leaf && swing * stated <= widest_leaf) ||
        (across * stated >= smallest && across * stated <= largest))
      return stated;
    fail("{}, its walls are {:.2f} m across, which no building is. Try --unit {}.",
         drawing_.metres_per_unit ? "by the unit that it states" : "it states no unit. In metres",
         across * stated, names[best]);
  }

  void to_metres() {
    const double scale = options_.unit ? metres_per_unit(options_) : checked_scale();
    const auto convert = [&](Vec2& at) {
      constexpr double furthest = 1e8;
      at = at * scale;
      if (!(norm(at) < furthest)) fail("it reaches more than 100,000 km from its origin. Check --unit.");
    };
    std::erase_if(strokes_, [](const RoledStroke& stroke) { return stroke.role == Role::ignored; });
    for (RoledStroke& stroke : strokes_) {
      for (Vec2& at : stroke.line) convert(at);
      stroke.width *= scale;
      if (stroke.centre) stroke.centre = *stroke.centre * scale;
      if (stroke.bottom) stroke.bottom = *stroke.bottom * scale;
    }
    for (Text& text : drawing_.texts) {
      text.at = text.at * scale;
      text.height *= scale;
    }
  }

  /// Of a drawing in 3D, only the faces that start below a door's head are in the way.
  void drop_lintels() {
    constexpr double headroom = 1.9;
    double floor = infinity;
    for (const RoledStroke& stroke : strokes_) {
      if (stroke.role == Role::walls) floor = std::min(floor, stroke.bottom.value_or(infinity));
    }
    std::erase_if(strokes_, [&](const RoledStroke& stroke) {
      return stroke.bottom && *stroke.bottom > floor + headroom;
    });
  }

  /// Drawings are full of lines that were pasted twice. Each line is later compared with those near it, so
  /// what is left must not be a heap either.
  void drop_repeats() {
    constexpr double door_sized = 0.3;
    std::set<std::vector<double>> seen;
    std::map<std::pair<double, double>, double> heaps;
    std::erase_if(strokes_, [&](const RoledStroke& stroke) {
      std::vector<double> key = {static_cast<double>(stroke.role), stroke.width};
      for (const Vec2 at : stroke.line) key.insert(key.end(), {at.x, at.z});
      if (!seen.insert(std::move(key)).second) return true;
      const Vec2 start = stroke.line[0];
      if (distance(start, stroke.line[stroke.line.size() / 2]) >= door_sized / 2)
        limits::heaped_lines.check(++heaps[{std::floor(start.x), std::floor(start.z)}]);
      return false;
    });
  }

  void add_wall(const Stroke& stroke) {
    constexpr double thinnest = 0.005, thickest = 100;
    const auto add = [&](const Outline& line) {
      plan_.walls.push_back({line, stroke.layer});
      site::add_sides(line, walls_);
    };
    if (stroke.width < thinnest) return add(stroke.line);
    for (const Polygon& polygon : outline_of_stroke(stroke.line, std::min(stroke.width, thickest)))
      std::for_each(polygon.begin(), polygon.end(), add);
  }

  void shut_glazed_gaps(const std::vector<Segment>& doors) {
    std::set<std::string> shut, open;
    for (const CrossedGap& gap : find_crossed_gaps(strokes_, site::straightened(walls_), doors)) {
      (gap.is_window ? shut : open).insert(in_quotes(gap.layer));
      if (gap.is_window) add_wall({{gap.line[0], gap.line[1]}, gap.layer});
    }
    warn("gaps in walls are taken for windows, by their lines on the layers", {shut.begin(), shut.end()},
         "If they are doors, name the layer with --doors.");
    warn("gaps in walls are left open, though lines cross them on the layers", {open.begin(), open.end()},
         "If they are windows, name the layer with --walls.");
  }

  /// Where a wall is missing, a room is part of the outside.
  void warn_of_open_rooms() {
    const site::RoomIndex rooms(file_.model);
    std::vector<std::string> names;
    for (const Place& place : file_.model.site.places) {
      if (place.room.empty() && rooms.at(place.at) == nullptr) names.push_back(in_quotes(place.name));
    }
    warn(fmt::format("text that is in no room that walls enclose ({})", names.size()), names,
         "Those are points, and a door that leads to them is an exit.");
  }

  /// Larger text comes first, so that it names the room.
  void add_places(const Box& box) {
    std::vector<Text> texts = with_lines_joined(std::move(drawing_.texts));
    std::stable_sort(texts.begin(), texts.end(), [](const Text& a, const Text& b) {
      return static_cast<float>(a.height) > static_cast<float>(b.height);
    });
    for (const Text& text : texts) {
      const Point at = {text.at.x, 0, text.at.z};
      const bool may_name = box.overlaps({at, at}) && !is_excluded(options_, text.layer) &&
                            role_of_layer(text.layer) != Role::doors &&
                            role_of_layer(text.layer) != Role::openings;
      const std::vector<std::string> labels = may_name ? labels_in(text) : std::vector<std::string>();
      for (const std::string& label : labels)
        file_.model.site.places.push_back({label, site::along_model(at, Up::z)});
      std::string& role = listed_.try_emplace(text.layer, "ignored").first->second;
      if (!labels.empty() && role == "ignored") role = "text";
    }
  }

  Drawing drawing_;
  const ReadOptions& options_;
  std::map<std::string, Role> roles_;
  std::map<std::string, std::string> listed_;  // What each layer was taken for.
  std::vector<RoledStroke> strokes_;
  LevelPlan plan_;
  std::vector<Segment> walls_;  // Those of the plan, before doors open them.
  ModelFile file_;
};

}  // namespace
}  // namespace dxf

ModelFile parse_dxf(std::string_view bytes, const ReadOptions& options) {
  return dxf::PlanReader(dxf::parse_drawing(bytes), options).build();
}

}  // namespace voxway
