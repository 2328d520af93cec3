// A venue mapped with OpenStreetMap's Simple Indoor Tagging.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/names.hpp"
#include "io/fail.hpp"
#include "io/grid/grid_model.hpp"
#include "io/limits.hpp"
#include "io/map/features.hpp"
#include "io/map/map_formats.hpp"
#include "io/map/osm_doors.hpp"
#include "io/map/venue_doors.hpp"
#include "io/model/model_builder.hpp"
#include "io/model/read_options.hpp"
#include "io/text.hpp"
#include "site/rides.hpp"

namespace voxway {
namespace {

constexpr double path_width = 2;
constexpr double kerb_width = 0.2;
/// How far the ground reaches beyond the walls of a level that has no floor drawn.
constexpr double ground_margin = 10;
/// Metres of walking for each metre of rise, on stairs whose flights are not drawn.
constexpr double stair_run = 2.5;

/// A closed way is an area unless it is a wall or a path, though converters often leave it a line.
void close_areas(Feature& feature) {
  if (!feature.tags.is_area()) return;
  std::erase_if(feature.lines, [&](const Outline& line) {
    const bool is_closed = line.size() > 3 && line.front() == line.back();
    if (is_closed) feature.polygons.push_back({line});
    return is_closed;
  });
}

/// Converters also make a polygon of a wall that runs round something. One that is slim is the wall's own
/// outline.
void open_walls(Feature& feature) {
  constexpr double thickest = 1;
  if (!feature.tags.is_wall() || feature.tags.is_area()) return;
  std::erase_if(feature.polygons, [&](const Polygon& polygon) {
    double perimeter = 0;
    for (const Outline& ring : polygon) {
      for (std::size_t i = 1; i < ring.size(); ++i) perimeter += distance(ring[i - 1], ring[i]);
    }
    const bool encloses = 2 * area_of(std::vector<Polygon>{polygon}) > thickest * perimeter;
    if (encloses) feature.lines.insert(feature.lines.end(), polygon.begin(), polygon.end());
    return encloses;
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

class Venue {
 public:
  Venue(Features features, const ReadOptions& options)
      : features_(std::move(features.list)),
        geo_(features.origin.value_or(GeoOrigin{})),
        warnings_(std::move(features.warnings)) {
    std::erase_if(features_,
                  [&](const Feature& feature) { return is_excluded(options, feature.tags["name"]); });
    for (Feature& feature : features_) {
      close_areas(feature);
      open_walls(feature);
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
    OsmDoors doors(levels_, geo_.level_height, model_.site);
    for (const Feature& feature : features_) within(feature.path, [&] { doors.add(feature); });
    for_each_feature(&Venue::raise_narrow_lift);
    for (auto level = levels_.begin(); level != levels_.end(); ++level) {
      const double above = std::next(level) == levels_.end() ? 1 : std::next(level)->first - level->first;
      build_level(level->first, level->second, wall_height_below(elevation_of(std::min(above, 1.0))));
    }
    if (model_.triangles.empty()) fail("its polygons have no area. Check their coordinates.");
    for_each_feature(&Venue::add_links);
    for_each_feature(&Venue::add_place);
    model_.site.geo = geo_;
    doors.mark_exits(model_);
    warn("one-way doors are taken both ways, since nothing shows their direction", doors.undirected());
    warn("stairs, ramps and lifts are left out, since they have floor on one level at most", unlinked_);
    return {.model = std::move(model_), .warnings = std::move(warnings_)};
  }

 private:
  void for_each_feature(void (Venue::*step)(const Feature&)) {
    for (const Feature& feature : features_) within(feature.path, [&] { (this->*step)(feature); });
  }

  void warn(std::string_view what, const std::vector<std::string>& paths) {
    if (!paths.empty())
      warnings_.push_back(fmt::format("{} ({}): {}.", what, paths.size(), short_list(paths)));
  }

  [[nodiscard]] double elevation_of(double level) const { return level * geo_.level_height; }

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
      OsmLevel& level = levels_[number];
      limits::levels.check(levels_.size());
      if (is_outline && levels.size() == 1) level.name = tags["name"];
      auto& areas = is_outline ? level.outline : is_floor ? level.plan.floors : level.plan.solids;
      const bool is_shut = is_floor && tags.bars_walkers() && !tags.is("access", {"private"});
      if (!is_shut) areas.insert(areas.end(), feature.polygons.begin(), feature.polygons.end());
      if (tags.is("indoor", {"room", "area", "corridor"}))
        level.indoors.insert(level.indoors.end(), feature.polygons.begin(), feature.polygons.end());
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

  static Vec2 centre_of_shaft(const Feature& feature) {
    const Vec2 centre = plan(place_of(feature, 0).at);
    return feature.polygons.empty() ? centre : point_inside(feature.polygons[0], centre);
  }
  static bool is_shaft(const Feature& feature) {
    return !feature.points.empty() || !feature.polygons.empty();
  }
  static bool is_narrow_lift(const Feature& feature) {
    return feature.tags.link_kind() == LinkKind::lift && is_shaft(feature) &&
           feature.tags.is("wheelchair", {"no"});
  }

  void raise_narrow_lift(const Feature& feature) {
    if (!is_narrow_lift(feature)) return;
    const Vec2 at = centre_of_shaft(feature);
    for (const double number : levels_of(feature)) {
      if (levels_.contains(number)) raise_stop(levels_[number].plan, {at.x, 0, at.z}, "wheelchair=no");
    }
  }

  void build_level(double number, OsmLevel& level, double wall_height) {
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

  /// Nothing where there is no floor.
  [[nodiscard]] std::optional<Point> stop_at(double number, Vec2 near) const {
    const auto level = levels_.find(number);
    const auto at = level == levels_.end() ? std::nullopt : find_floor(level->second.floor, near);
    return at ? std::optional(Point{at->x, elevation_of(number), at->z}) : std::nullopt;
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
    const std::size_t before = model_.site.links.size();
    if (is_shaft(feature)) {
      add_shaft(link, feature, levels);
    } else {
      for (const Outline& line : feature.lines) add_flights(link, feature.tags, line, levels);
    }
    if (model_.site.links.size() == before) unlinked_.push_back(feature.path);
  }

  /// A lift or a stairwell: the same spot on each level.
  void add_shaft(Link link, const Feature& feature, const std::vector<double>& levels) {
    const Vec2 centre = centre_of_shaft(feature);
    std::vector<Point> stops;
    for (const double level : levels) {
      if (const auto stop = stop_at(level, centre))
        stops.push_back(*stop + Point{0, is_narrow_lift(feature) ? token_step : 0, 0});
    }
    if (link.kind == LinkKind::lift && stops.size() > 1)
      model_.site.links.push_back({link.name, link.kind, stops});
    const double width = feature.tags.width_or(std::min(least_width(feature.polygons), usual_stair_width));
    for (std::size_t i = 1; link.kind != LinkKind::lift && i < stops.size(); ++i) {
      link.stops = {stops[i - 1], stops[i]};
      link.cost = stair_run * (stops[i].y - stops[i - 1].y);
      link.capacity = site::capacity_of(link.kind, width, distance(stops[i - 1], stops[i]));
      model_.site.links.push_back(link);
    }
  }

  /// Each from the foot on one level, or else from where the last ended, to the head on the next that has
  /// floor.
  [[nodiscard]] std::vector<std::vector<Point>> flights_between(Vec2 foot, Vec2 head,
                                                                const std::vector<double>& levels) const {
    std::vector<std::vector<Point>> flights;
    std::optional<Point> from;
    for (const double level : levels) {
      const auto top = from ? stop_at(level, head) : std::nullopt, bottom = stop_at(level, foot);
      if (from && top) flights.push_back({*from, *top});
      if (top || !from) from = bottom ? bottom : top;
    }
    return flights;
  }

  /// A way that serves each of its levels. Without `incline`, it runs whichever way has floor at both ends.
  void add_flights(Link link, const OsmTags& tags, const Outline& line, const std::vector<double>& levels) {
    const auto up = flights_between(line.front(), line.back(), levels),
               down = flights_between(line.back(), line.front(), levels);
    const bool is_down = tags["incline"].empty()
                             ? down.size() > up.size()
                             : tags.is("incline", {"down"}) || tags["incline"].starts_with('-');
    const bool is_backward = tags.is("conveying", {"backward"}) || tags.is("oneway", {"-1"});
    double run = 0;
    for (std::size_t i = 1; i < line.size(); ++i) run += distance(line[i - 1], line[i]);
    link.one_way = tags.is("conveying", {"forward", "backward"}) || tags.is("oneway", {"yes", "-1"});
    for (const std::vector<Point>& flight : is_down ? down : up) {
      link.stops = flight;
      if (is_down != is_backward) std::swap(link.stops[0], link.stops[1]);
      link.cost = std::hypot(run, flight[1].y - flight[0].y);
      link.capacity = site::capacity_of(link.kind, tags.width_or(path_width), distance(flight[0], flight[1]));
      model_.site.links.push_back(link);
    }
  }

  /// A name stands for one place, so a feature of several levels is on the one nearest the ground.
  void add_place(const Feature& feature) {
    const OsmTags& tags = feature.tags;
    const bool is_area = !feature.polygons.empty() && (tags.is_room() || tags.is_open_floor());
    const auto levels = tags.levels();
    if (!levels || (!is_area && feature.points.empty()) || (tags["name"].empty() && tags["ref"].empty()))
      return;
    const auto nearer = [](double a, double b) { return std::abs(a) < std::abs(b); };
    const double number = levels->empty() ? 0 : *std::min_element(levels->begin(), levels->end(), nearer);
    Place place = place_of(feature, elevation_of(number));
    if (levels_.contains(number)) cut_raised_stops(place, feature.polygons, levels_[number].plan);
    place.name = tags["name"].empty() ? tags["ref"] : tags["name"];
    if (tags["ref"] != place.name) place.number = tags["ref"];
    if (tags.bars_walkers()) place.cost = restricted_cost;
    model_.site.places.push_back(std::move(place));
  }

  std::vector<Feature> features_;
  GeoOrigin geo_;
  std::map<double, OsmLevel> levels_;
  std::vector<std::string> warnings_;
  std::vector<std::string> unlinked_;  // The paths of such features.
  double corners_ = 0;
  Model model_;
};

}  // namespace

ModelFile parse_geojson(const JsonView& document, const ReadOptions& options) {
  return Venue(read_features(document), options).build();
}

ModelFile parse_osm(std::string_view bytes, const ReadOptions& options) {
  return Venue(read_osm_features(bytes), options).build();
}

}  // namespace voxway
