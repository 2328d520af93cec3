#include "io/building/site_file.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "base/names.hpp"
#include "geometry/vector.hpp"
#include "io/building/append_file.hpp"
#include "io/building/building.hpp"
#include "io/dxf/dxf.hpp"
#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/grid/grid_model.hpp"
#include "io/limits.hpp"
#include "io/map/venue_level.hpp"
#include "io/text.hpp"
#include "site/building/exits.hpp"
#include "site/site_lookup.hpp"

namespace voxway {
namespace {

double above_zero(const JsonView& value) {
  if (value.number() <= 0) value.refuse(fmt::format("must be above 0, not {}.", value.number()));
  return value.number();
}

/// One text, or a list of them.
std::vector<std::string> texts_of(const JsonView& value) {
  std::vector<std::string> texts;
  for (const JsonView& item : value.is_array() || !value ? value.items() : std::vector{value})
    texts.push_back(item.text());
  return texts;
}

bool is_drawing(const JsonView& floor) {
  return floor["plan"] && extension_of(floor["plan"].text()) == ".dxf";
}

ReadOptions options_of(const JsonView& site, ReadOptions options) {
  if (site["up"]) options.up = options.up.value_or(static_cast<Up>(site["up"].choice({"y", "z"})));
  if (const JsonView unit = site["unit"]) {
    options.unit = options.unit.value_or(static_cast<Unit>(unit.choice({"mm", "cm", "m", "in", "ft"})));
  }
  for (const auto& [key, patterns] :
       {std::pair("exclude", &options.exclude), {"walls", &options.walls}, {"doors", &options.doors}}) {
    for (std::string& pattern : texts_of(site[key])) patterns->push_back(std::move(pattern));
  }
  if (site["thin"] && options.thin == 0) options.thin = std::min(above_zero(site["thin"]), 10.0);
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

void add_drawing(ModelFile& file, const std::string& name, const PlanOptions& layout, ReadOptions options,
                 const SiteSources& sources) {
  options.up.reset();
  ModelFile drawing = sources.model({name}, options);
  drawing.model.site.floors.clear();
  append_file(file, drawing,
              {.z = {0, 0, layout.wall_height / drawn_wall_height}, .shift = {0, 0, layout.elevation}});
}

void add_floors(ModelFile& file, const JsonView& floors, const ReadOptions& options,
                const SiteSources& sources) {
  const std::map<double, JsonView> sorted = floors_by_elevation(floors);
  const std::size_t earlier_doors = file.model.site.doors.size();
  if (!sorted.empty()) file.model.site.floors.clear();
  for (auto entry = sorted.begin(); entry != sorted.end(); ++entry) {
    const JsonView& floor = entry->second;
    std::vector<Floor>& named = file.model.site.floors;
    const std::string label = floor["name"].text_or("");
    named.push_back({label.empty() ? fmt::format("Floor {}", named.size() + 1) : label, entry->first});
    PlanOptions layout{floor["pixel"] ? above_zero(floor["pixel"]) : options.pixel, entry->first};
    if (!floor["plan"]) continue;
    if (const auto next = std::next(entry); next != sorted.end()) {
      layout.wall_height = wall_height_below(next->first - entry->first);
    }
    const std::string name = floor["plan"].text();
    within(floor["plan"].path(), [&] {
      if (is_drawing(floor)) return add_drawing(file, name, layout, options, sources);
      GridFile plan = sources.plan(name);
      if (plan.solid.size().z != 1) fail("{} is a 3D grid. A plan is a picture or a 2D grid.", name);
      layout.thin = options.thin;
      add_plan_file(file, std::move(plan), layout, options.find_rooms);
    });
  }
  // Each plan has taken all its outer doors for exits.
  std::vector<site::DoorUse> uses;
  for (const Door& door : std::span(file.model.site.doors).subspan(earlier_doors))
    uses.push_back({door.exit});
  site::mark_exits(file.model, uses);
}

Link link_of(const JsonView& source, const Model& model) {
  source.allow_only({"name", "kind", "stops", "cost", "one_way", "closed", "capacity"});
  Link link;
  if (const JsonView kind = source["kind"]) {
    link.kind = static_cast<LinkKind>(kind.choice({"lift", "stairs", "escalator", "ramp", "door"}));
  }
  link.name = source["name"].text_or("");
  for (const JsonView& stop : source["stops"].items()) link.stops.push_back(point_of(stop, model));
  if (link.stops.size() < 2) source["stops"].refuse("must list two points or more.");
  if (source["cost"]) link.cost = above_zero(source["cost"]);
  if (const JsonView capacity = source["capacity"]) {
    if (capacity.whole() < 1 || capacity.whole() > 1'000'000)
      capacity.refuse("must be from 1 to 1,000,000 people.");
    link.capacity = static_cast<int>(capacity.whole());
  }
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
    const Point at = point_of(places[key], model);
    std::vector<Place>& all = model.site.places;
    const auto room = std::ranges::find_if(
        all, [&](const Place& one) { return one.name.empty() && site::is_in_room(one, at, model.up); });
    Place& place = room == all.end() ? all.emplace_back() : *room;
    place.name = name;
    place.at = at;
  }
}

/// Rooms that are listed take the place of those that were found in a plan.
void forget_found_rooms(Site& site) {
  std::erase_if(site.places, [](const Place& place) { return place.name.empty(); });
  for (Place& place : site.places) place.room.clear();
}

Place room_in(const JsonView& source, const Model& model) {
  source.allow_only({"name", "number", "id", "outline", "cost"});
  const JsonView corners = source["outline"];
  if (corners.size() < 3) corners.refuse("must list three points or more.");
  within(corners.path(), [&] { limits::polygon_corners.check(corners.size()); });
  Outline outline;
  for (const JsonView& corner : corners.items())
    outline.push_back(plan(site::upright(point_of(corner, model), model.up)));
  Place room = room_of({{outline}}, site::upright(point_of(corners.at(0), model), model.up).y);
  if (room.room.empty()) corners.refuse("has no area. List the room's corners in order.");
  room.at = site::along_model(room.at, model.up);
  for (auto& triangle : room.room) {
    for (Point& corner : triangle) corner = site::along_model(corner, model.up);
  }
  room.name = source["name"].text();
  room.number = source["number"] ? source["number"].spelling() : "";
  room.id = source["id"].text_or("");
  if (source["cost"]) room.cost = above_zero(source["cost"]);
  return room;
}

/// These take the place of the exits that the model's file marks.
void set_exits(Model& model, const JsonView& exits) {
  std::vector<Door>& doors = model.site.doors;
  for (Door& door : doors) door.exit = false;
  for (const JsonView& exit : exits.items()) {
    if (!exit.is_text()) {
      model.site.exits.push_back(point_of(exit, model));
      continue;
    }
    std::vector<std::string> names;
    bool found = false;
    for (std::size_t i = 0; i < doors.size(); ++i) {
      // A door without an id is numbered when the model is baked.
      const bool is_named = doors[i].id == exit.text() ||
                            (!doors[i].name.empty() && folded(doors[i].name) == folded(exit.text())) ||
                            (doors[i].id.empty() && exit.text() == fmt::format("door-{}", i + 1));
      doors[i].exit = doors[i].exit || is_named;
      found = found || is_named;
      names.push_back(doors[i].name);
    }
    if (found) continue;
    std::vector<std::string> near;
    for (const std::size_t i : suggest(exit.text(), names).indices) near.push_back('"' + names[i] + '"');
    exit.refuse("is no door's id or name." +
                (near.empty() ? " Give a point." : " The nearest are " + short_list(near) + "."));
  }
}

}  // namespace

ModelFile parse_site(const JsonView& site, const ReadOptions& options, const SiteSources& sources) {
  site.allow_only({"model", "floors", "links", "zones", "places", "unit", "up", "exclude", "pixel", "rooms",
                   "exits", "walls", "doors", "thin"});
  const ReadOptions merged = options_of(site, options);
  const std::vector<JsonView> floors = site["floors"].items();
  ModelFile file{
      {.up = merged.up.value_or(std::any_of(floors.begin(), floors.end(), is_drawing) ? Up::z : Up::y)}};
  if (std::vector<std::string> names = texts_of(site["model"]); !names.empty())
    file = within("model", [&] { return sources.model(std::move(names), merged); });
  add_floors(file, site["floors"], merged, sources);
  Model& model = file.model;
  if (model.vertices.empty() && !model.voxels) {
    fail("there is nothing to walk on. Give \"model\", or a floor with a \"plan\".");
  }
  for (const JsonView& link : site["links"].items()) model.site.links.push_back(link_of(link, model));
  for (const JsonView& zone : site["zones"].items()) model.site.zones.push_back(zone_of(zone, model));
  if (file.is_plan && site["rooms"].size() > 0) forget_found_rooms(model.site);
  for (const JsonView& room : site["rooms"].items()) model.site.places.push_back(room_in(room, model));
  add_places(model, site["places"]);
  if (merged.find_rooms) find_missing_rooms(file);
  if (site["exits"]) set_exits(model, site["exits"]);
  return file;
}

}  // namespace voxway
