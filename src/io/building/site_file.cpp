#include "io/building/site_file.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>

#include "geometry/vector.hpp"
#include "io/fail.hpp"
#include "io/grid/grid_model.hpp"
#include "io/limits.hpp"
#include "io/text.hpp"

namespace voxway {
namespace {

double above_zero(const JsonView& value) {
  if (value.number() <= 0) value.refuse(fmt::format("must be above 0, not {}.", value.number()));
  return value.number();
}

ReadOptions options_of(const JsonView& site, ReadOptions options) {
  if (site["up"]) options.up = options.up.value_or(static_cast<Up>(site["up"].choice({"y", "z"})));
  if (const JsonView unit = site["unit"]) {
    options.unit = options.unit.value_or(static_cast<Unit>(unit.choice({"mm", "cm", "m", "in", "ft"})));
  }
  const JsonView exclude = site["exclude"];
  for (const JsonView& pattern : exclude.is_text() ? std::vector{exclude} : exclude.items()) {
    options.exclude.push_back(pattern.text());
  }
  if (site["pixel"]) options.pixel = above_zero(site["pixel"]);
  return options;
}

/// Three numbers; two on a single floor. In a GeoJSON venue they are longitude, latitude and level.
Point point_of(const JsonView& value, const Model& model) {
  const Site& site = model.site;
  const std::vector<double> at = value.numbers(site.floors.size() == 1 ? 2 : 3, 3);
  for (const double coordinate : at) {
    within(value.path(), [&] { limits::coordinate.check(std::abs(coordinate)); });
  }
  if (site.geo) {
    const double level = at.size() == 3 ? at[2] : site.floors[0].elevation / site.geo->level_height;
    return from_geo(*site.geo, {at[0], at[1], level});
  }
  if (at.size() == 3) return {at[0], at[1], at[2]};
  const double height = site.floors[0].elevation;
  return model.up == Up::y ? Point{at[0], height, at[1]} : Point{at[0], at[1], height};
}

/// The entries of `floors`, lowest first.
std::map<double, JsonView> floors_by_elevation(const JsonView& floors) {
  within(floors.path(), [&] { limits::levels.check(floors.size()); });
  std::map<double, JsonView> sorted;
  for (const JsonView& floor : floors.items()) {
    floor.allow_only({"name", "elevation", "plan", "pixel"});
    const auto [other, is_new] = sorted.emplace(floor["elevation"].number_or(0), floor);
    if (!is_new)
      floor["elevation"].refuse(fmt::format("is that of {}. Give each floor its own.", other->second.path()));
  }
  return sorted;
}

void add_floors(ModelFile& file, const JsonView& floors, double pixel, const SiteSources& sources) {
  const std::map<double, JsonView> sorted = floors_by_elevation(floors);
  if (!sorted.empty()) file.model.site.floors.clear();
  for (auto entry = sorted.begin(); entry != sorted.end(); ++entry) {
    const JsonView& floor = entry->second;
    std::vector<Floor>& named = file.model.site.floors;
    const std::string label = floor["name"].text_or("");
    named.push_back({label.empty() ? fmt::format("Floor {}", named.size() + 1) : label, entry->first});
    PlanOptions layout{floor["pixel"] ? above_zero(floor["pixel"]) : pixel, entry->first};
    if (!floor["plan"]) continue;
    if (const auto next = std::next(entry); next != sorted.end()) {
      layout.wall_height = wall_height_below(next->first - entry->first);
    }
    const std::string name = floor["plan"].text();
    within(floor["plan"].path(), [&] {
      const GridFile plan = sources.plan(name);
      if (plan.solid.size().z != 1) fail("{} is a 3D grid. A plan is a picture or a 2D grid.", name);
      add_plan_file(file, plan, layout);
    });
  }
}

Link link_of(const JsonView& source, const Model& model) {
  source.allow_only({"name", "kind", "stops", "cost", "one_way", "closed"});
  Link link;
  if (const JsonView kind = source["kind"]) {
    link.kind = static_cast<LinkKind>(kind.choice({"lift", "stairs", "escalator", "ramp", "door"}));
  }
  link.name = source["name"].text_or("");
  for (const JsonView& stop : source["stops"].items()) link.stops.push_back(point_of(stop, model));
  if (link.stops.size() < 2) source["stops"].refuse("must list two points or more.");
  if (source["cost"]) link.cost = above_zero(source["cost"]);
  link.one_way = source["one_way"].flag_or(false);
  link.closed = source["closed"].flag_or(false);
  return link;
}

Zone zone_of(const JsonView& source, const Model& model) {
  source.allow_only({"name", "min", "max", "cost", "closed"});
  const Point a = point_of(source["min"], model), b = point_of(source["max"], model);
  Zone zone{source["name"].text_or(""), lowest(a, b), highest(a, b)};
  const auto height = model.up == Up::y ? &Point::y : &Point::z;
  if (model.site.geo || source["min"].size() == 2) {
    constexpr double slack = 0.1;  // These corners lie on the floor, which has to be inside the box.
    zone.min.*height -= slack;
    zone.max.*height += slack;
  }
  if (source["cost"]) zone.cost = above_zero(source["cost"]);
  zone.closed = source["closed"].flag_or(false);
  return zone;
}

void add_places(Model& model, const JsonView& places) {
  std::set<std::string> taken;
  for (const Place& place : model.site.places) taken.insert({place.name, place.number});
  for (const std::string& key : places.keys()) {
    const std::string name(trimmed(key));
    if (name.empty()) places.refuse("has a place with no name. Give it one.");
    if (!taken.insert(name).second) places[key].refuse("is the name of another place. Rename it.");
    model.site.places.push_back({name, point_of(places[key], model)});
  }
}

}  // namespace

ModelFile parse_site(const JsonView& site, const ReadOptions& options, const SiteSources& sources) {
  site.allow_only({"model", "floors", "links", "zones", "places", "unit", "up", "exclude", "pixel"});
  const ReadOptions merged = options_of(site, options);
  ModelFile file{{.up = merged.up.value_or(Up::y)}};
  if (site["model"]) {
    const std::string name = site["model"].text();
    file = within("model", [&] { return sources.model(name, merged); });
  }
  add_floors(file, site["floors"], merged.pixel, sources);
  Model& model = file.model;
  if (model.vertices.empty() && !model.voxels) {
    fail("there is nothing to walk on. Give \"model\", or a floor with a \"plan\".");
  }
  for (const JsonView& link : site["links"].items()) model.site.links.push_back(link_of(link, model));
  for (const JsonView& zone : site["zones"].items()) model.site.zones.push_back(zone_of(zone, model));
  add_places(model, site["places"]);
  return file;
}

}  // namespace voxway
