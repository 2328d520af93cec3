// A venue mapped with OpenStreetMap's Simple Indoor Tagging.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "io/fail.hpp"
#include "io/grid/grid_model.hpp"
#include "io/limits.hpp"
#include "io/map/doors.hpp"
#include "io/map/geojson_features.hpp"
#include "io/map/map_formats.hpp"
#include "io/mesh/model_builder.hpp"
#include "io/mesh/read_options.hpp"
#include "io/text.hpp"

namespace voxway {
namespace {

constexpr double door_width = 0.9;
constexpr double door_height = 2.1;
constexpr double path_width = 2;
constexpr double kerb_width = 0.2;
/// How far the ground reaches beyond the walls of a level that has no floor drawn.
constexpr double ground_margin = 10;
/// Metres of walking for each metre of rise, on stairs whose flights are not drawn.
constexpr double stair_run = 2.5;

struct Level {
  std::string name;
  LevelPlan plan;
  std::vector<Polygon> outline;  ///< Of the whole level.
  std::vector<Polygon> floor;    ///< Once it is built.
};

/// A closed way is an area unless it is a wall or a path, though converters often leave it a line.
void close_areas(Feature& feature) {
  if (!feature.tags.is("indoor", {"room", "area", "corridor", "level"}) && !feature.tags.is("area", {"yes"}))
    return;
  std::erase_if(feature.lines, [&](const Outline& line) {
    const bool is_closed = line.size() > 3 && line.front() == line.back();
    if (is_closed) feature.polygons.push_back({line});
    return is_closed;
  });
}

Polygon ground_around(const std::vector<LevelPlan::Wall>& walls) {
  Vec2 low{INFINITY, INFINITY}, high = low * -1;
  for (const LevelPlan::Wall& wall : walls) {
    for (const Vec2 p : wall.line) {
      low = {std::min(low.x, p.x - ground_margin), std::min(low.z, p.z - ground_margin)};
      high = {std::max(high.x, p.x + ground_margin), std::max(high.z, p.z + ground_margin)};
    }
  }
  return {{low, {high.x, low.z}, high, {low.x, high.z}, low}};
}

/// The feature's area at this elevation, and its centre.
Place place_of(const Feature& feature, double elevation) {
  Place place = room_of(feature.polygons, elevation);
  if (place.room.empty() && !feature.points.empty())
    place.at = {feature.points[0].x, elevation, feature.points[0].z};
  return place;
}

/// A line without its ends, where other ways join it.
Outline middle_of(const Outline& line) {
  double length = 0;
  for (std::size_t i = 1; i < line.size(); ++i) length += distance(line[i - 1], line[i]);
  const double end = std::min(path_width / 2, 0.4 * length);
  Outline middle;
  double walked = 0;
  for (std::size_t i = 1; i < line.size(); walked += distance(line[i - 1], line[i]), ++i) {
    const double from = std::max(end - walked, 0.0);
    const double to = std::min(length - end - walked, distance(line[i - 1], line[i]));
    if (from >= to) continue;
    if (middle.empty()) middle.push_back(line[i - 1] + unit(line[i] - line[i - 1]) * from);
    middle.push_back(line[i - 1] + unit(line[i] - line[i - 1]) * to);
  }
  return middle;
}

/// A bar across the path that a node is on; or, where there is none, a square of this width.
std::vector<Polygon> bar_at(Vec2 node, double width, const LevelPlan& plan) {
  constexpr double depth = 0.3;
  std::vector<Polygon> bars;
  for (const LevelPlan::Path& path : plan.paths) {
    for (std::size_t i = 1; i < path.line.size(); ++i) {
      if (squared_distance(node, path.line[i - 1], path.line[i]) > 0.01) continue;
      const Vec2 along = unit(path.line[i] - path.line[i - 1]) * (depth / 2);
      for (Polygon& bar : strip_along({node - along, node + along}, 1.5 * path.width, false))
        bars.push_back(std::move(bar));
    }
  }
  return bars.empty() ? strip_along({node, node + Vec2{0.001, 0}}, width, true) : bars;
}

class Venue {
 public:
  Venue(Features features, const ReadOptions& options)
      : features_(std::move(features.list)), geo_(features.origin) {
    std::erase_if(features_,
                  [&](const Feature& feature) { return is_excluded(options, feature.tags["name"]); });
    for (Feature& feature : features_) {
      close_areas(feature);
      const std::string name =
          feature.tags["name"].empty() ? "" : fmt::format(" (\"{}\")", excerpt(feature.tags["name"]));
      for (const std::string& fault : within(feature.path, [&] { return feature.tags.faults(); }))
        warnings_.push_back(fmt::format("{}{}: {}", feature.path, name, fault));
    }
    std::erase_if(features_, [](const Feature& feature) { return !feature.tags.levels(); });
  }

  ModelFile build() {
    for_each_feature(&Venue::draw);
    if (levels_.empty() && !warnings_.empty()) throw Error(warnings_[0]);
    if (levels_.empty())
      fail("it has no rooms, corridors, areas or walls. Tag polygons like \"indoor\": \"room\".");
    for_each_feature(&Venue::add_doors);
    for_each_feature(&Venue::add_barrier);
    for (auto level = levels_.begin(); level != levels_.end(); ++level) {
      const double above = std::next(level) == levels_.end() ? 1 : std::next(level)->first - level->first;
      build_level(level->first, level->second, wall_height_below(elevation_of(std::min(above, 1.0))));
    }
    if (model_.triangles.empty()) fail("its polygons have no area. Check their coordinates.");
    for_each_feature(&Venue::add_links);
    for_each_feature(&Venue::add_place);
    model_.site.geo = geo_;
    mark_exits(model_, door_uses_);
    return {.model = std::move(model_), .warnings = std::move(warnings_)};
  }

 private:
  void for_each_feature(void (Venue::*step)(const Feature&)) {
    for (const Feature& feature : features_) within(feature.path, [&] { (this->*step)(feature); });
  }

  [[nodiscard]] double elevation_of(double level) const { return level * geo_.level_height; }

  static std::vector<double> levels_of(const Feature& feature) {
    const auto levels = feature.tags.levels();
    return levels->empty() ? std::vector{0.0} : *levels;
  }

  void draw(const Feature& feature) {
    const OsmTags& tags = feature.tags;
    const bool is_solid = tags.is_wall() || tags.is_plain(),
               is_floor = tags.is_room() || tags.is_open_floor();
    const bool is_outline = tags.is("indoor", {"level"});
    if ((!is_solid && !is_floor && !is_outline && !tags.is("barrier", {"kerb"})) ||
        (feature.lines.empty() && feature.polygons.empty()))
      return;
    const std::vector<double> levels = levels_of(feature);
    std::size_t corners = 0;
    for (const Outline& line : feature.lines) corners += line.size();
    for (const Polygon& polygon : feature.polygons) {
      for (const Outline& ring : polygon) corners += ring.size();
    }
    limits::triangles.check(corners_ += 3.0 * static_cast<double>(corners * levels.size()));
    for (const double number : levels) {
      Level& level = levels_[number];
      limits::levels.check(levels_.size());
      if (is_outline && levels.size() == 1) level.name = tags["name"];
      auto& areas = is_outline ? level.outline : is_floor ? level.plan.floors : level.plan.solids;
      const bool is_shut = is_floor && tags.bars_walkers() && !tags.is("access", {"private"});
      if (!is_shut) areas.insert(areas.end(), feature.polygons.begin(), feature.polygons.end());
      const std::string bar = tags.bar_to_wheels();
      // A stairwell's floor is also the landing, where wheels may pass.
      if (is_floor && !bar.empty() && !feature.polygons.empty() && (levels.size() == 1 || !tags.link_kind()))
        level.plan.blocks.push_back({feature.polygons, token_step, bar});
      if (tags.is_room() || is_solid) add_walls(feature, level.plan);
      if (tags.is("barrier", {"kerb"}) && !bar.empty()) {
        for (const Outline& line : feature.lines)
          level.plan.blocks.push_back({strip_along(line, kerb_width, false), tags.step_height(), bar});
      }
      if (!tags.is_path() || tags.bars_walkers() ||
          (levels.size() > 1 && !tags["level"].empty() && tags["repeat_on"].empty()))
        continue;
      for (const Outline& line : feature.lines) {
        const double width = tags.width_or(path_width);
        level.plan.paths.push_back({line, width});
        if (!bar.empty())
          level.plan.blocks.push_back({strip_along(middle_of(line), width + 0.01, false), token_step, bar});
      }
    }
  }

  static void add_walls(const Feature& feature, LevelPlan& plan) {
    const std::string name = feature.tags["name"].empty() ? feature.tags["ref"] : feature.tags["name"];
    const std::string wall = name.empty() || !feature.tags.is_room() ? name : "wall of " + name;
    for (const Outline& line : feature.lines) plan.walls.push_back({line, wall});
    for (const Polygon& polygon : feature.polygons) {
      for (const Outline& ring : polygon) plan.walls.push_back({ring, wall});
    }
  }

  /// A door without a level is on each.
  void add_doors(const Feature& feature) {
    if (!feature.tags.is_door()) return;
    std::vector<LevelPlan::Door> doors;
    doors.reserve(feature.points.size() + feature.lines.size());
    for (const Vec2 point : feature.points) doors.push_back({point, feature.tags.width_or(door_width)});
    for (const Outline& line : feature.lines) {
      if (feature.tags.is_wall() || feature.tags.is_path()) continue;
      doors.push_back(
          {(line.front() + line.back()) * 0.5, feature.tags.width_or(distance(line.front(), line.back()))});
    }
    const std::vector<double> levels = levels_of(feature);
    for (auto& [number, level] : levels_) {
      if (!feature.tags["level"].empty() && !std::binary_search(levels.begin(), levels.end(), number))
        continue;
      level.plan.doors.insert(level.plan.doors.end(), doors.begin(), doors.end());
      if (feature.tags["level"].empty() && number != 0) continue;
      for (const LevelPlan::Door& door : doors) {
        const Vec2 along = wall_direction(level.plan, door.at);
        model_.site.doors.push_back({feature.tags["ref"],
                                     feature.tags["name"],
                                     {door.at.x, elevation_of(number), door.at.z},
                                     {along.x, 0, along.z},
                                     door.width,
                                     door_height});
        door_uses_.push_back(
            {!feature.tags.is("entrance", {"", "no"}),
             feature.tags.is("entrance", {"emergency"}) || feature.tags.is("exit", {"emergency"})});
      }
    }
  }

  /// A node that is shut, or that wheels cannot pass.
  void add_barrier(const Feature& feature) {
    const OsmTags& tags = feature.tags;
    if (tags["barrier"].empty() && tags["kerb"].empty() && !tags.is_door()) return;
    const bool is_shut = tags.bars_walkers() && !tags["barrier"].empty();
    const std::string name = is_shut ? tags["barrier"] : tags.bar_to_wheels();
    for (const double number : levels_of(feature)) {
      const auto level = levels_.find(number);
      if (name.empty() || level == levels_.end()) continue;
      LevelPlan& plan = level->second.plan;
      for (const Vec2 node : feature.points)
        plan.blocks.push_back({bar_at(node, tags.width_or(door_width), plan),
                               is_shut ? door_height : tags.step_height(), name});
    }
  }

  /// Of the wall that is nearest to a point.
  static Vec2 wall_direction(const LevelPlan& plan, Vec2 at) {
    std::pair<double, Vec2> nearest = {1, {1, 0}};
    for (const LevelPlan::Wall& wall : plan.walls) {
      for (std::size_t i = 1; i < wall.line.size(); ++i) {
        const double squared = squared_distance(at, wall.line[i - 1], wall.line[i]);
        if (squared < nearest.first && wall.line[i - 1] != wall.line[i])
          nearest = {squared, unit(wall.line[i] - wall.line[i - 1])};
      }
    }
    return nearest.second;
  }

  void build_level(double number, Level& level, double wall_height) {
    LevelPlan& plan = level.plan;
    if (plan.floors.empty() && plan.paths.empty()) {
      plan.floors = level.outline;
      if (plan.floors.empty() && !plan.walls.empty()) plan.floors = {ground_around(plan.walls)};
    }
    level.floor = add_level(model_, plan, elevation_of(number), wall_height);
    if (level.floor.empty()) return;
    model_.site.floors.push_back(
        {level.name.empty() ? fmt::format("Level {}", number) : level.name, elevation_of(number)});
  }

  /// The stops, of those asked for, that have floor under them.
  [[nodiscard]] std::vector<Point> stops_at(const std::vector<std::pair<double, Vec2>>& wanted) const {
    std::vector<Point> stops;
    for (const auto& [number, near] : wanted) {
      const auto level = levels_.find(number);
      const auto at = level == levels_.end() ? std::nullopt : find_floor(level->second.floor, near);
      if (at) stops.push_back({at->x, elevation_of(number), at->z});
    }
    return stops;
  }

  void add_links(const Feature& feature) {
    const auto kind = feature.tags.link_kind();
    if (!kind || feature.tags.bars_walkers()) return;
    const std::vector<double> levels = levels_of(feature);
    const bool is_footway = feature.tags.is_path() && !feature.tags.is("highway", {"steps"});
    if (levels.size() < 2 || (is_footway && !feature.tags["repeat_on"].empty())) return;
    constexpr std::array default_names{"Lift", "Stairs", "Escalator", "Ramp"};
    const std::string name = feature.tags["name"];
    const Link link{name.empty() ? default_names.at(static_cast<std::size_t>(*kind)) : name, *kind, {}};
    if (feature.points.empty() && feature.polygons.empty()) {
      for (const Outline& line : feature.lines) add_flight(link, feature.tags, line, levels);
    } else {
      add_shaft(link, feature, levels);
    }
  }

  /// A lift or a stairwell: the same spot on each level.
  void add_shaft(Link link, const Feature& feature, const std::vector<double>& levels) {
    Vec2 centre = plan(place_of(feature, 0).at);
    if (!feature.polygons.empty()) centre = point_inside(feature.polygons[0], centre);
    std::vector<std::pair<double, Vec2>> wanted;
    wanted.reserve(levels.size());
    for (const double level : levels) wanted.emplace_back(level, centre);
    const std::vector<Point> stops = stops_at(wanted);
    if (link.kind == LinkKind::lift && stops.size() > 1)
      model_.site.links.push_back(
          {link.name, feature.tags.is("wheelchair", {"no"}) ? LinkKind::stairs : link.kind, stops});
    for (std::size_t i = 1; link.kind != LinkKind::lift && i < stops.size(); ++i) {
      link.stops = {stops[i - 1], stops[i]};
      link.cost = stair_run * (stops[i].y - stops[i - 1].y);
      model_.site.links.push_back(link);
    }
  }

  /// A way from its lowest level to its highest. Without `incline`, it runs whichever way has floor at both
  /// ends.
  void add_flight(Link link, const OsmTags& tags, const Outline& line, const std::vector<double>& levels) {
    const bool is_down = tags.is("incline", {"down"}) || tags["incline"].starts_with('-');
    const auto ends = [&](bool down) {
      return stops_at({{down ? levels.back() : levels.front(), line.front()},
                       {down ? levels.front() : levels.back(), line.back()}});
    };
    link.stops = ends(is_down);
    if (link.stops.size() < 2 && tags["incline"].empty()) link.stops = ends(true);
    if (link.stops.size() < 2) return;
    double run = 0;
    for (std::size_t i = 1; i < line.size(); ++i) run += distance(line[i - 1], line[i]);
    link.cost = std::hypot(run, link.stops[1].y - link.stops[0].y);
    link.one_way = tags.is("conveying", {"forward", "backward"}) || tags.is("oneway", {"yes", "-1"});
    if (tags.is("conveying", {"backward"}) || tags.is("oneway", {"-1"}))
      std::swap(link.stops[0], link.stops[1]);
    model_.site.links.push_back(std::move(link));
  }

  /// A name stands for one place, so a feature of several levels is on the one nearest the ground.
  void add_place(const Feature& feature) {
    const OsmTags& tags = feature.tags;
    const bool is_area = !feature.polygons.empty() && (tags.is_room() || tags.is_open_floor());
    const auto levels = tags.levels();
    if (!levels || (!is_area && feature.points.empty()) || (tags["name"].empty() && tags["ref"].empty()))
      return;
    const auto nearer = [](double a, double b) { return std::abs(a) < std::abs(b); };
    Place place = place_of(
        feature,
        elevation_of(levels->empty() ? 0 : *std::min_element(levels->begin(), levels->end(), nearer)));
    place.name = tags["name"].empty() ? tags["ref"] : tags["name"];
    if (tags["ref"] != place.name) place.number = tags["ref"];
    if (tags.bars_walkers()) place.cost = restricted_cost;
    model_.site.places.push_back(std::move(place));
  }

  std::vector<Feature> features_;
  GeoOrigin geo_;
  std::map<double, Level> levels_;
  std::vector<DoorUse> door_uses_;
  std::vector<std::string> warnings_;
  double corners_ = 0;
  Model model_;
};

}  // namespace

ModelFile parse_geojson(const JsonView& document, const ReadOptions& options) {
  return Venue(read_features(document), options).build();
}

}  // namespace voxway
