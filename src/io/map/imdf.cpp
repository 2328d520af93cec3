// A venue in the Indoor Mapping Data Format (OGC 20-094). A unit is a room with walls round it, unless it is
// of a kind that lies open. Openings are its doors.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/ranges.hpp"
#include "io/fail.hpp"
#include "io/grid/grid_model.hpp"
#include "io/limits.hpp"
#include "io/map/features.hpp"
#include "io/map/imdf_openings.hpp"
#include "io/map/map_formats.hpp"
#include "io/map/venue_doors.hpp"
#include "io/model/read_options.hpp"
#include "io/text.hpp"
#include "site/building/exits.hpp"
#include "site/rides.hpp"

namespace voxway {
namespace {

constexpr std::array imdf_parts = {"manifest", "level",   "unit",         "opening", "anchor",
                                   "occupant", "amenity", "relationship", "fixture", "kiosk"};
/// Metres of walking for each metre of rise.
constexpr double imdf_stair_run = 2.5;

std::string part_name(std::string_view path) {
  return lower_case(std::filesystem::path(path).stem().string());
}

std::optional<LinkKind> kind_of(const OsmTags& tags) {
  if (tags.is("category", {"elevator"})) return LinkKind::lift;
  if (tags.is("category", {"stairs", "steps"})) return LinkKind::stairs;
  if (tags.is("category", {"escalator"})) return LinkKind::escalator;
  if (tags.is("category", {"ramp"})) return LinkKind::ramp;
  return {};
}

class ImdfVenue {
 public:
  ImdfVenue(std::span<const ZipEntry> files, const ReadOptions& options) : options_(options) {
    for (const char* part : imdf_parts) {
      const auto file = std::find_if(files.begin(), files.end(),
                                     [&](const ZipEntry& one) { return part_name(one.name) == part; });
      if (file == files.end()) continue;
      within(file->name, [&] {
        const JsonView document = JsonView::parse(as_text(file->bytes));
        if (part == imdf_parts[0]) return void(language_ = document["language"].text_or("en"));
        Features features = read_features(document, origin_);
        origin_ = features.origin;
        parts_[part] = std::move(features.list);
      });
    }
    if (parts_["level"].empty() || parts_["unit"].empty())
      fail("it is no IMDF venue: level.geojson or unit.geojson is missing or empty.");
    file_.model.site.geo = origin_.value_or(GeoOrigin{});
  }

  ModelFile build() {
    for_each("level", &ImdfVenue::add_level_name);
    for_each("opening", &ImdfVenue::add_opening);
    for_each("unit", &ImdfVenue::add_unit);
    for_each("fixture", &ImdfVenue::add_fixture);
    for_each("kiosk", &ImdfVenue::add_fixture);
    for_each("anchor", &ImdfVenue::add_anchor);
    for_each("occupant", &ImdfVenue::add_occupant);
    for_each("amenity", &ImdfVenue::add_amenity);
    for_each("relationship", &ImdfVenue::add_relationship);
    link_stacked_units();
    Site& site = file_.model.site;
    std::vector<site::DoorUse> uses;
    std::map<double, AreaIndex> indoors;
    for (auto& [ordinal, storey] : storeys_) indoors.emplace(ordinal, std::move(storey.indoors));
    for (const ImdfOpening& opening : openings_) {
      uses.push_back(opening.use(indoors.at(opening.ordinal)));
      opening.add_to(storeys_[opening.ordinal].plan, site);
    }
    for (Unit& unit : units_) {
      cut_raised_stops(unit.room, unit.feature->polygons, storeys_[unit.ordinal].plan);
      // Steps that lead to no other level are still steps.
      if (unit.kind && site::has_steps(*unit.kind) && !unit.linked)
        storeys_[unit.ordinal].plan.blocks.push_back({unit.feature->polygons, token_step, "steps"});
      if (unit.room.name.empty()) unit.room.name = unit.feature->tags["category"];
      site.places.push_back(std::move(unit.room));
    }
    site.places.insert(site.places.end(), points_.begin(), points_.end());
    for (auto& [ordinal, storey] : storeys_) {
      add_outer_walls(storey);
      if (!add_level(file_.model, storey.plan, elevation_of(ordinal),
                     wall_height_below(site.geo->level_height))
               .empty())
        site.floors.push_back({fmt::format("{}", fmt::join(storey.names, " / ")), elevation_of(ordinal)});
    }
    if (file_.model.triangles.empty()) fail("its units have no area. Check their coordinates.");
    site::mark_exits(file_.model, uses);
    return std::move(file_);
  }

 private:
  /// The levels of one ordinal, in all the buildings.
  struct Storey {
    std::vector<std::string> names;
    LevelPlan plan;
    std::vector<Polygon> outlines;  ///< Of its indoor levels.
    std::vector<Polygon> indoors;   ///< Their units.
    std::vector<Vec2> openings;
    bool has_outdoors = false;
  };
  struct LevelName {
    double ordinal;
    std::string name;
    bool is_outdoor;
  };
  struct Unit {
    const Feature* feature;
    double ordinal;
    std::optional<LinkKind> kind;
    Place room;
    bool linked = false;
    bool has_occupant = false;
  };

  void for_each(const std::string& part, void (ImdfVenue::*step)(const Feature&)) {
    for (const Feature& feature : parts_[part]) {
      if (is_excluded(options_, label(feature, "name"))) continue;
      try {
        (this->*step)(feature);
      } catch (const Error& error) {
        if (error.code() == Error::Code::unsupported || error.code() == Error::Code::cancelled) throw;
        file_.warnings.push_back(
            fmt::format("{}.geojson: {} is left out: {}", part, feature.path, error.what()));
      }
    }
  }

  [[nodiscard]] double elevation_of(double ordinal) const {
    return ordinal * file_.model.site.geo->level_height;
  }
  static std::string id_of(const Feature& feature) {
    return feature.source["id"] ? feature.source["id"].spelling() : "";
  }

  /// In the manifest's language, or else in the first that there is.
  [[nodiscard]] std::string label(const Feature& feature, const char* key) const {
    const JsonView labels = feature.source["properties"][key];
    if (!labels.is_object()) return labels.is_text() ? labels.text() : "";
    std::vector<std::string> languages = labels.keys();
    languages.insert(languages.begin(), {language_, language_.substr(0, language_.find('-')), "en"});
    for (const std::string& language : languages) {
      if (labels[language].is_text()) return std::string(trimmed(labels[language].text()));
    }
    return "";
  }

  [[nodiscard]] const LevelName& level_of(const Feature& feature) const {
    const auto level = levels_.find(feature.tags["level_id"]);
    if (level == levels_.end()) fail("its level_id is not that of a level.");
    return level->second;
  }

  Unit* find_unit(const std::string& id) {
    const auto found = unit_numbers_.find(id);
    return found == unit_numbers_.end() ? nullptr : &units_[found->second];
  }

  void add_level_name(const Feature& feature) {
    const double ordinal = feature.source["properties"]["ordinal"].number();
    limits::levels.check(std::abs(ordinal));
    const std::string name =
        label(feature, "name").empty() ? fmt::format("Level {}", ordinal) : label(feature, "name");
    const bool is_outdoor = feature.tags.is("outdoor", {"true"});
    levels_[id_of(feature)] = {ordinal, name, is_outdoor};
    Storey& storey = storeys_[ordinal];
    storey.has_outdoors = storey.has_outdoors || is_outdoor;
    if (!is_outdoor)
      storey.outlines.insert(storey.outlines.end(), feature.polygons.begin(), feature.polygons.end());
    std::vector<std::string>& names = storey.names;
    if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
  }

  /// Where there is no ground outside, the floor ends at the outer walls anyway.
  static void add_outer_walls(Storey& storey) {
    if (!storey.has_outdoors) return;
    for (const Polygon& polygon : combine(storey.outlines, {})) {
      for (const Outline& ring : polygon) storey.plan.walls.push_back({ring, "outer wall"});
    }
  }

  void add_opening(const Feature& feature) {
    const LevelName& level = level_of(feature);
    for (const Outline& line : feature.lines) {
      if (line.size() < 2 || line.front() == line.back()) continue;
      ImdfOpening opening(feature, line, level.ordinal, elevation_of(level.ordinal));
      opening.door.id = id_of(feature);
      opening.door.name = label(feature, "name");
      opening.door.floor = level.name;
      storeys_[level.ordinal].openings.push_back(plan(opening.door.at));
      opening_numbers_[opening.door.id] = openings_.size();
      openings_.push_back(std::move(opening));
    }
  }

  ImdfOpening* find_opening(const std::string& id) {
    const auto found = opening_numbers_.find(id);
    return found == opening_numbers_.end() ? nullptr : &openings_[found->second];
  }

  /// Whether an opening lies on the outline of a unit.
  static bool has_door(const Feature& unit, const Storey& storey) {
    return ranges::any_of(storey.openings, [&](Vec2 at) {
      const auto near = find_floor(unit.polygons, at);
      return near && distance(*near, at) < 0.3;
    });
  }

  void add_unit(const Feature& feature) {
    const OsmTags& tags = feature.tags;
    const LevelName& level = level_of(feature);
    Storey& storey = storeys_[level.ordinal];
    LevelPlan& plan = storey.plan;
    if (!level.is_outdoor && !tags.is("category", {"unenclosedarea", "road", "terrace"}))
      storey.indoors.insert(storey.indoors.end(), feature.polygons.begin(), feature.polygons.end());
    const bool is_solid = tags.is("category", {"opentobelow", "column", "structure", "brick", "concrete",
                                               "drywall", "glass", "wood", "vegetation"});
    auto& areas = is_solid ? plan.solids : plan.floors;
    areas.insert(areas.end(), feature.polygons.begin(), feature.polygons.end());
    const auto kind = kind_of(tags);
    const bool lies_open =
        tags.is("category", {"walkway", "walkway.island", "movingwalkway", "unenclosedarea", "platform",
                             "footbridge", "road", "parking", "opentobelow"}) ||
        (kind && !has_door(feature, storey));
    const std::string name = label(feature, "name");
    for (const Polygon& polygon : feature.polygons) {
      for (std::size_t i = 0; i < polygon.size() && !lies_open; ++i)
        plan.walls.push_back({polygon[i], name.empty() ? name : "wall of " + name});
    }
    Place room = room_of(feature.polygons, elevation_of(level.ordinal));
    if (is_solid || room.room.empty()) return;
    room.name = name;
    room.number = label(feature, "alt_name");
    room.id = id_of(feature);
    room.floor = level.name;
    if (!tags["restriction"].empty() || tags.is("category", {"nonpublic"})) room.cost = restricted_cost;
    unit_numbers_[room.id] = units_.size();
    units_.push_back({&feature, level.ordinal, kind, std::move(room)});
  }

  void add_fixture(const Feature& feature) {
    constexpr double counter_height = 1.1;
    const std::string name = label(feature, "name");
    storeys_[level_of(feature).ordinal].plan.blocks.push_back(
        {feature.polygons, counter_height, name.empty() ? feature.tags["category"] : name});
  }

  void add_anchor(const Feature& feature) { anchors_[id_of(feature)] = &feature; }

  void add_point(const Feature& feature, const Feature& where, const Unit& unit) {
    const std::string name = label(feature, "name");
    const Point at =
        where.points.empty() ? unit.room.at : Point{where.points[0].x, unit.room.at.y, where.points[0].z};
    points_.push_back(
        {name.empty() ? feature.tags["category"] : name, at, {}, {}, id_of(feature), unit.room.floor});
  }

  /// The first occupant of a unit gives it its name. What it was called becomes its number.
  void add_occupant(const Feature& feature) {
    const auto anchor = anchors_.find(feature.tags["anchor_id"]);
    Unit* unit = anchor == anchors_.end() ? nullptr : find_unit(anchor->second->tags["unit_id"]);
    const std::string name = label(feature, "name");
    if (unit == nullptr || name.empty() || name == unit->room.name) return;
    if (std::exchange(unit->has_occupant, true)) return add_point(feature, *anchor->second, *unit);
    if (!unit->room.name.empty()) unit->room.number = unit->room.name;
    unit->room.name = name;
  }

  void add_amenity(const Feature& feature) {
    const JsonView ids = feature.source["properties"]["unit_ids"];
    const Unit* unit = ids.size() == 0 ? nullptr : find_unit(ids.at(0).spelling());
    if (unit != nullptr && !unit->kind) add_point(feature, feature, *unit);
  }

  /// Where a relationship starts or ends: in a unit, or in an opening.
  Point end_of(const JsonView& reference) {
    const std::string id = reference["id"].spelling();
    if (const ImdfOpening* opening = find_opening(id)) return opening->door.at;
    const Unit* unit = find_unit(id);
    if (unit == nullptr) reference.refuse("is no unit and no opening.");
    const Vec2 at = point_inside(unit->feature->polygons[0], plan(unit->room.at));
    return {at.x, unit->room.at.y, at.z};
  }

  void add_relationship(const Feature& feature) {
    const JsonView properties = feature.source["properties"], between = properties["intermediary"];
    if (!properties["origin"] || !properties["destination"]) return;
    std::vector<JsonView> members = between.is_object() ? std::vector{between} : between.items();
    members.insert(members.begin(), properties["origin"]);
    members.push_back(properties["destination"]);
    const bool is_directed = feature.tags.is("direction", {"directed"});
    if (const auto kind = kind_of(feature.tags)) return add_ride(*kind, members, is_directed);
    if (!feature.tags.is("category", {"traversal", "traversal.path"})) return;
    for (std::size_t i = 1; i + 1 < members.size(); ++i) {
      ImdfOpening* opening = find_opening(members[i]["id"].spelling());
      if (opening == nullptr) continue;
      const Unit* before = find_unit(members[i - 1]["id"].spelling());
      const Unit* after = find_unit(members[i + 1]["id"].spelling());
      opening->allow(before != nullptr && is_directed ? &before->feature->polygons : nullptr,
                     after != nullptr && is_directed ? &after->feature->polygons : nullptr);
    }
  }

  static double width_of(const Unit& unit) { return least_width(unit.feature->polygons); }

  void add_ride(LinkKind kind, const std::vector<JsonView>& members, bool is_directed) {
    std::vector<Point> stops = {end_of(members.front()), end_of(members.back())};
    const bool is_level = stops[0].y == stops[1].y;
    // Within a level, steps and ramps are walked. An escalator that runs one way can only be ridden.
    if (is_level && !(kind == LinkKind::escalator && is_directed)) return;
    bool is_shut = false;
    double width = infinity;
    for (const JsonView& member : members) {
      const Point at = end_of(member);
      const ImdfOpening* opening = find_opening(member["id"].spelling());
      const bool is_end = &member == &members.front() || &member == &members.back();
      if (Unit* unit = find_unit(member["id"].spelling())) {
        unit->linked = true;
        if (unit->kind == kind) width = std::min(width, width_of(*unit));
        std::vector<Polygon>& solids = storeys_[unit->ordinal].plan.solids;
        if (is_level && !is_end && unit->kind == kind)
          solids.insert(solids.end(), unit->feature->polygons.begin(), unit->feature->polygons.end());
      }
      if (opening != nullptr) width = std::min(width, opening->door.width);
      if (opening != nullptr && opening->is_shut()) {
        is_shut = is_shut || is_end;
      } else if (kind == LinkKind::lift &&
                 ranges::none_of(stops, [&](Point stop) { return stop.y == at.y; })) {
        stops.insert(stops.end() - 1, at);
      }
    }
    if (!is_shut) add_link(kind, std::move(stops), width, is_directed);
  }

  /// `width` is infinite where it is not known.
  void add_link(LinkKind kind, std::vector<Point> stops, double width, bool one_way = false) {
    constexpr std::array names = {"Lift", "Stairs", "Escalator", "Ramp"};
    const double rise = std::abs(stops.back().y - stops[0].y);
    const double cost = std::max(imdf_stair_run * rise, distance(stops.back(), stops[0]));
    if (cost == 0) return;
    const auto capacity = site::capacity_of(kind, width < infinity ? width : usual_stair_width,
                                            distance(stops.back(), stops[0]));
    file_.model.site.links.push_back({names.at(static_cast<std::size_t>(kind)), kind, std::move(stops),
                                      kind == LinkKind::lift ? std::nullopt : std::optional(cost), one_way,
                                      false, capacity});
  }

  /// Where no relationship says otherwise, units of one kind that are over each other are one lift or
  /// stairwell.
  void link_stacked_units() {
    std::vector<Unit*> open;
    for (Unit& unit : units_) {
      if (unit.kind && !unit.linked) open.push_back(&unit);
    }
    std::stable_sort(open.begin(), open.end(),
                     [](const Unit* a, const Unit* b) { return a->ordinal < b->ordinal; });
    std::map<const Unit*, std::size_t> lift_of;
    std::vector<Link>& links = file_.model.site.links;
    for (auto lower = open.begin(); lower != open.end(); ++lower) {
      std::optional<double> next;  // The lowest ordinal above that has such a unit.
      for (auto upper = lower + 1; upper != open.end() && (*upper)->ordinal <= next.value_or(infinity);
           ++upper) {
        const bool is_lift = (*lower)->kind == LinkKind::lift;
        const double rise = (*upper)->ordinal - (*lower)->ordinal;
        if ((*upper)->kind != (*lower)->kind || rise == 0 || (rise > 1 && !is_lift)) continue;
        const std::vector<Polygon> shared = overlap((*lower)->feature->polygons, (*upper)->feature->polygons);
        if (area_of(shared) < 0.25) continue;
        const Vec2 at = point_inside(shared[0], centroid_of(shared));
        const Point top = {at.x, (*upper)->room.at.y, at.z};
        if (is_lift && lift_of.contains(*lower)) {
          links[lift_of[*upper] = lift_of[*lower]].stops.push_back(top);
        } else {
          lift_of[*upper] = links.size();
          add_link(*(*lower)->kind, {{at.x, (*lower)->room.at.y, at.z}, top},
                   std::min(width_of(**lower), width_of(**upper)));
        }
        (*lower)->linked = (*upper)->linked = true;
        next = (*upper)->ordinal;
      }
    }
  }

  const ReadOptions& options_;
  std::string language_ = "en";
  std::optional<GeoOrigin> origin_;
  std::map<std::string, std::vector<Feature>> parts_;
  std::map<std::string, LevelName> levels_;
  std::map<double, Storey> storeys_;
  std::vector<Unit> units_;
  std::map<std::string, std::size_t> unit_numbers_;
  std::vector<ImdfOpening> openings_;
  std::map<std::string, std::size_t> opening_numbers_;
  std::map<std::string, const Feature*> anchors_;
  std::vector<Place> points_;
  ModelFile file_;
};

}  // namespace

bool is_imdf_part(std::string_view name) {
  const std::string extension = extension_of(name);
  return (extension == ".geojson" || extension == ".json") &&
         std::find(imdf_parts.begin(), imdf_parts.end(), part_name(name)) != imdf_parts.end();
}

ModelFile parse_imdf(std::span<const ZipEntry> files, const ReadOptions& options) {
  return ImdfVenue(files, options).build();
}

}  // namespace voxway
