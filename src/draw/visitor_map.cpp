// The plans and places of the page for visitors, as the JSON that js/visitor/site.ts describes.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "draw/storey_plan.hpp"
#include "io/fail.hpp"
#include "io/json_writer.hpp"
#include "io/map/venue_level.hpp"
#include "io/route/field_layers.hpp"
#include "site/place_kinds.hpp"
#include "site/rides.hpp"
#include "site/site_lookup.hpp"
#include "voxway/io.hpp"

namespace voxway {
namespace draw {
namespace {

/// Metres within which a link's stop, or a flight of stairs, is the same thing as a room of its kind.
constexpr double same_facility = 2.5;

/// Something on the map.
struct Spot {
  std::string id;
  std::string name;  // Empty if it has none for people.
  std::string_view kind;
  Point at;  // Along the model's axes.
  std::string number = {};
  std::string floor = {};
  std::vector<Polygon> outline = {};
  std::optional<Vec2> mark = {};  // Where its label goes, if not at `at`.
  bool is_in_world = false;       // Its id is an end of routes.
  bool is_offered = true;
};

/// The page's coordinates: centimetres, turned so that most walls run along the screen.
class Sheet {
 public:
  Sheet(std::span<const Spot> spots, Up up) : origin_(plan(site::upright(spots[0].at, up))) {
    Vec2 sum;  // Of the sides, with their angles taken four times, so that square ones agree.
    for (const Spot& spot : spots) {
      for (const Polygon& polygon : spot.outline) {
        for (std::size_t i = 1; i < polygon[0].size(); ++i) {
          const Vec2 side = polygon[0][i] - polygon[0][i - 1];
          const double angle = 4 * std::atan2(side.z, side.x);
          sum = sum + Vec2{std::cos(angle), std::sin(angle)} * norm(side);
        }
      }
    }
    constexpr double least_turn = 0.02;  // Radians.
    double turn = std::atan2(sum.z, sum.x) / 4;
    if (std::abs(turn) < least_turn) turn = 0;
    across_ = Vec2{std::cos(turn), std::sin(turn)} * 100;
  }

  [[nodiscard]] std::array<long, 2> operator()(Vec2 at) const {
    return {std::lround(dot(across_, at - origin_)), std::lround(cross(across_, at - origin_))};
  }

  /// As the data of an SVG path.
  [[nodiscard]] std::string path(std::span<const Vec2> line) const {
    std::array<long, 2> last = (*this)(line[0]);
    std::string data = fmt::format("M{} {}l", last[0], last[1]);
    for (const Vec2 point : line) {
      const std::array<long, 2> next = (*this)(point);
      if (next != last) data += fmt::format(" {} {}", next[0] - last[0], next[1] - last[1]);
      last = next;
    }
    return data.ends_with('l') ? "" : data;
  }
  [[nodiscard]] std::string path(const std::vector<Polygon>& polygons) const {
    std::string data;
    for (const Polygon& polygon : polygons) {
      for (const Outline& ring : polygon) data += path(ring);
    }
    return data;
  }

  /// The least x and y, and then the greatest.
  void write_box(JsonWriter& json, const std::vector<Polygon>& polygons) const {
    std::array<long, 4> box = {LONG_MAX, LONG_MAX, LONG_MIN, LONG_MIN};
    for (const Polygon& polygon : polygons) {
      for (const Vec2 point : polygon[0]) {
        const auto [x, y] = (*this)(point);
        box = {std::min(box[0], x), std::min(box[1], y), std::max(box[2], x), std::max(box[3], y)};
      }
    }
    json.key("box").begin_array();
    for (const long side : box) json.value(polygons.empty() ? 0 : side);
    json.end_array();
  }

  void write_frame(JsonWriter& json, Up up) const {
    const auto lifted = [&](Vec2 at) { return site::along_model({at.x, 0, at.z}, up); };
    json.key("frame").begin_object().field("origin", lifted(origin_)).field("x", lifted(across_));
    json.field("y", lifted(left_of(across_))).field("up", site::along_model({0, 1, 0}, up)).end_object();
  }

 private:
  Vec2 origin_;
  Vec2 across_;
};

class VisitorMap {
 public:
  explicit VisitorMap(const World& world)
      : world_(world), model_(world.model()), storeys_(storeys_of(world, {})) {
    for (const Place& place : model_.site.places) add_place(place);
    if (std::ranges::none_of(spots_, &Spot::is_offered))
      fail("the model has no rooms or places that a visitor can go to. Name some in a site file.");
    for (const Door& door : model_.site.doors) {
      if (door.exit)
        spots_.push_back({door.id, spoken(door.name), "exit", door.at, "", door.floor, {}, {}, true});
    }
    for (const Point exit : model_.site.exits) add_facility("exit", "", exit);
    for (const Link& link : world.links()) {
      if (link.closed || (link.kind != LinkKind::lift && !site::has_steps(link.kind))) continue;
      for (const Point stop : link.stops)
        add_facility(site::link_kind_names.at(std::size_t(link.kind)), spoken(link.name), stop);
    }
    plan_storeys();
  }

  /// Returns its id.
  std::string add_here(const End& here) {
    if (const std::string* const name = std::get_if<std::string>(&here.value)) {
      const std::vector<Place> places = world_.places(*name);
      if (places.size() > 1) fail("\"{}\" stands for {} places. Give one.", *name, places.size());
      if (std::ranges::find(spots_, places[0].id, &Spot::id) != spots_.end()) return places[0].id;
    }
    const std::optional<Point> at = world_.snap(here);
    if (!at) fail("there is no room to stand there. Give a point on the floor.");
    return spots_
        .emplace_back(Spot{.id = new_id("here"), .name = "", .kind = "here", .at = *at, .is_offered = false})
        .id;
  }

  void write(JsonWriter& json) const {
    const Sheet sheet(spots_, model_.up);
    sheet.write_frame(json, model_.up);
    std::set<std::string_view> kinds;
    json.key("places").begin_array();
    for (const Spot& spot : spots_) {
      write_spot(json, sheet, spot);
      kinds.insert(spot.kind);
    }
    json.end_array().key("words").begin_object();
    for (const std::string_view kind : kinds) json.field(kind, site::words_for(kind));
    json.end_object().key("storeys").begin_array();
    for (std::size_t i = 0; i < storeys_.size(); ++i) write_storey(json, sheet, i);
    json.end_array();
  }

 private:
  static std::string spoken(const std::string& name) {
    return site::is_spoken_name(name) && !site::is_name_of_link_kind(name) ? name : "";
  }

  [[nodiscard]] std::size_t storey_of(Point at) const {
    return site::floor_at(storeys_, site::upright(at, model_.up).y);
  }
  [[nodiscard]] Vec2 in_plan(Point at) const { return plan(site::upright(at, model_.up)); }

  [[nodiscard]] std::string new_id(std::string_view stem) {
    std::string id;
    do {
      id = fmt::format("{}-{}", stem, ++serials_[stem]);
    } while (std::ranges::find(spots_, id, &Spot::id) != spots_.end());
    return id;
  }

  void add_place(const Place& place) {
    Spot spot = {place.id,
                 place.name,
                 site::kind_of(place),
                 place.at,
                 place.number,
                 place.floor,
                 outline_of(place.room, model_.up)};
    spot.is_in_world = true;
    if (!spot.outline.empty()) spot.mark = label_point(spot.outline);
    if (model_.site.geo && place.cost >= restricted_cost) spot.kind = "service";
    if (model_.site.geo && site::is_category(place.name)) {
      // The page has a word for each kind. Any other category is at least written as words.
      std::ranges::replace_if(spot.name, [](char letter) { return letter == '.' || letter == '_'; }, ' ');
      if (!spot.name.empty()) spot.name[0] = char(std::toupper(spot.name[0]));
      if ((spot.kind != "room" && spot.kind != "toilet") || place.name == "room" ||
          place.name == "unspecified")
        spot.name.clear();
    }
    const std::optional<Point> feet = world_.snap(place.id);
    if (feet) feet_.push_back(*feet);
    // A visitor goes to a lift's landing, and not into its shaft.
    const bool is_shaft = spot.kind == "lift" && !place.room.empty();
    const bool is_nameless =
        spot.name.empty() && spot.number.empty() && (spot.kind == "corridor" || spot.kind == "room");
    spot.is_offered = feet && spot.kind != "service" && !is_shaft && !is_nameless;
    spots_.push_back(std::move(spot));
  }

  /// A lift, a staircase or an exit that is no place of the model.
  void add_facility(std::string_view kind, const std::string& name, Point at, std::optional<Vec2> mark = {}) {
    const Vec2 here = mark.value_or(in_plan(at));
    std::string floor;
    for (const Spot& other : spots_) {
      if (other.kind != kind || storey_of(other.at) != storey_of(at)) continue;
      const bool is_inside =
          std::ranges::any_of(other.outline, [&](const Polygon& one) { return contains(one, here); });
      if (!is_inside && distance(other.mark.value_or(in_plan(other.at)), here) > same_facility) continue;
      if (other.is_offered) return;
      mark = other.mark;
      floor = other.floor;
    }
    feet_.push_back(at);
    spots_.push_back({new_id(kind), name, kind, at, "", floor, {}, mark});
  }

  void plan_storeys() {
    const std::vector<Triangle> floor = floor_joined_to(world_.surface(), feet_, model_.up);
    // Foundations and roofs are no storeys to a visitor, unless a route may end there.
    std::vector<Floor> used;
    for (std::size_t i = 0; i < storeys_.size(); ++i) {
      const auto is_here = [&](const Spot& spot) { return spot.is_offered && storey_of(spot.at) == i; };
      const auto is_level_with = [&](const Triangle& corners) {
        return std::abs(corners[0].y - storeys_[i].elevation) < 0.1;
      };
      if (std::ranges::any_of(spots_, is_here) || std::ranges::any_of(floor, is_level_with))
        used.push_back(storeys_[i]);
    }
    std::erase_if(spots_, [&](const Spot& spot) {
      return std::ranges::find(used, storeys_[storey_of(spot.at)].elevation, &Floor::elevation) == used.end();
    });
    storeys_ = std::move(used);
    for (std::size_t i = 0; i < storeys_.size(); ++i) {
      std::vector<Polygon> rooms;
      for (const Spot& spot : spots_) {
        if (storey_of(spot.at) == i) rooms.insert(rooms.end(), spot.outline.begin(), spot.outline.end());
      }
      for (const auto& [middle, foot] :
           plans_.emplace_back(plan_storey(model_, floor, storeys_, i, rooms)).staircases) {
        const Point at = site::along_model(foot, model_.up);
        if (storey_of(at) == i) add_facility("stairs", "", at, middle);
      }
    }
  }

  void write_spot(JsonWriter& json, const Sheet& sheet, const Spot& spot) const {
    const std::size_t storey = storey_of(spot.at);
    const auto [x, y] = sheet(spot.mark.value_or(in_plan(spot.at)));
    json.begin_object().field("id", spot.id).field("name", spot.name).field("number", spot.number);
    json.field("kind", spot.kind).field("offered", spot.is_offered).field("storey", storey);
    json.field("floor", spot.floor.empty() ? storeys_[storey].name : spot.floor);
    json.key("mark").begin_array().value(x).value(y).end_array();
    if (!spot.is_in_world) json.field("at", spot.at);
    if (!spot.outline.empty()) sheet.write_box(json.field("outline", sheet.path(spot.outline)), spot.outline);
    json.end_object();
  }

  void write_storey(JsonWriter& json, const Sheet& sheet, std::size_t storey) const {
    const StoreyPlan& plan = plans_[storey];
    json.begin_object().field("name", storeys_[storey].name).field("elevation", storeys_[storey].elevation);
    json.field("ground", sheet.path(plan.ground)).field("building", sheet.path(plan.building));
    json.field("floor", sheet.path(plan.floor))
        .field("treads", sheet.path(plan.treads))
        .field("walls", sheet.path(plan.walls));
    sheet.write_box(json, plan.building.empty() ? plan.ground : plan.building);
    json.end_object();
  }

  const World& world_;
  const Model& model_;
  std::vector<Floor> storeys_;
  std::vector<StoreyPlan> plans_;
  std::vector<Spot> spots_;
  std::vector<Point> feet_;  // Where a visitor stands at each spot.
  std::map<std::string_view, int> serials_;
};

}  // namespace
}  // namespace draw

std::string visitor_map(const World& world, const VisitorOptions& options) {
  if (world.is_runtime() || world.is_compact())
    fail("a compact or runtime world has no walls to draw. Give the model, or a full bake.");
  draw::VisitorMap map(world);
  JsonWriter json;
  json.begin_object().field("generator", "voxway").field("title", options.title);
  json.field("language", options.language == Language::zh ? "zh" : "en");
  if (options.here) json.field("here", within("here", [&] { return map.add_here(*options.here); }));
  map.write(json);
  return std::move(json.end_object()).text();
}

}  // namespace voxway
