// Routes, field reports and facts about a world as JSON, and routes as GeoJSON (RFC 7946).
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "geometry/vector.hpp"
#include "io/json_writer.hpp"
#include "io/route/route_formats.hpp"
#include "site/floor_at.hpp"
#include "site/site_lookup.hpp"

namespace voxway {
namespace {

void add_barrier(JsonWriter& json, const Why& why, const Site& site) {
  json.field("kind", name_of(why.kind)).field("at", outward(why.at, site));
  if (why.has) json.field("has", why.has);
  if (why.needs) json.field("needs", why.needs);
  if (!why.object.empty()) json.field("object", why.object);
  json.field("text", why.text);
}

void add_why(JsonWriter& json, const Why& why, const Site& site) {
  add_barrier(json.key("why").begin_object(), why, site);
  json.key("all").begin_array();
  for (const Why& one : why.all) {
    add_barrier(json.begin_object(), one, site);
    json.end_object();
  }
  json.end_array().end_object();
}

void add_floors(JsonWriter& json, const std::vector<Floor>& floors) {
  json.key("floors").begin_array();
  for (const Floor& floor : floors)
    json.begin_object().field("name", floor.name).field("elevation", floor.elevation).end_object();
  json.end_array();
}

void add_site(JsonWriter& json, const Model& model, std::span<const Floor> floors) {
  const Site& site = model.site;
  const auto floor_of = [&](const auto& one) {
    return !one.floor.empty() || floors.empty()
               ? one.floor
               : floors[site::floor_at(floors, site::upright(one.at, model.up).y)].name;
  };
  json.key("places").begin_array();
  for (const Place& place : site.places) {
    json.begin_object().field("name", place.name).field("number", place.number);
    json.field("at", outward(place.at, site)).field("id", place.id).field("floor", floor_of(place));
    if (!place.room.empty()) json.field("area", site::room_area(place));
    json.end_object();
  }
  json.end_array().key("doors").begin_array();
  for (const Door& door : site.doors) {
    json.begin_object().field("id", door.id).field("name", door.name).field("at", outward(door.at, site));
    json.field("floor", floor_of(door)).field("width", door.width).field("height", door.height);
    json.field("exit", door.exit).end_object();
  }
  json.end_array().key("links").begin_array();
  for (const Link& link : site.links) {
    json.begin_object().field("name", link.name).field("kind", name_of(link.kind)).key("stops").begin_array();
    for (const Point stop : link.stops) json.value(outward(stop, site));
    json.end_array().end_object();
  }
  json.end_array().key("zones").begin_array();
  for (const Zone& zone : site.zones)
    json.begin_object()
        .field("name", zone.name)
        .field("cost", zone.cost)
        .field("closed", zone.closed)
        .end_object();
  json.end_array();
}

void add_measures(JsonWriter& json, const Route& route) {
  json.field("length", route.length).field("cost", route.cost);
  json.field("narrowest", route.narrowest).field("headroom", route.headroom).field("goal", route.goal);
}

void add_links(JsonWriter& json, const Route& route) {
  json.key("links").begin_array();
  for (const Ride& ride : route.links) {
    json.begin_object().field("name", ride.name).field("kind", name_of(ride.kind));
    json.field("index", ride.index).end_object();
  }
  json.end_array();
}

void add_direction(JsonWriter& json, const Direction& direction) {
  json.field("kind", name_of(direction.kind)).field("index", direction.index);
  json.field("distance", direction.distance).field("time", direction.time);
  json.field("floor", direction.floor).field("text", direction.text);
}

// A third number in GeoJSON is a height in metres. A model that is not tied to the Earth gives its own
// metres.
Point position(Point point, const Model& model) {
  const Point turned = site::upright(point, model.up);
  if (!model.site.geo) return {turned.x, -turned.z, turned.y};
  const GeoPoint geo = to_geo(*model.site.geo, point);
  return {geo.longitude, geo.latitude, turned.y};
}

// Leaves the feature's properties open.
void begin_point_feature(JsonWriter& json, Point point, const Model& model) {
  json.begin_object().field("type", "Feature").key("geometry").begin_object().field("type", "Point");
  json.field("coordinates", position(point, model)).end_object().key("properties").begin_object();
  if (model.site.geo) json.field("level", outward(point, model.site).z);
}

void add_line_feature(JsonWriter& json, const Route& route, const Model& model) {
  json.begin_object().field("type", "Feature").key("geometry");
  if (route.points.empty()) {
    json.null();
  } else {
    json.begin_object().field("type", "LineString").key("coordinates").begin_array();
    for (const Point point : route.points) json.value(position(point, model));
    // A LineString needs two positions.
    if (route.points.size() == 1) json.value(position(route.points[0], model));
    json.end_array().end_object();
  }
  json.key("properties").begin_object().field("status", name_of(route.status));
  if (!route.points.empty()) {
    add_measures(json, route);
    add_links(json, route);
  }
  if (model.site.geo) {
    json.key("levels").begin_array();
    for (const Point point : route.points) json.value(outward(point, model.site).z);
    json.end_array();
  }
  json.end_object().end_object();
}

}  // namespace

Point outward(Point point, const Site& site) {
  if (!site.geo) return point;
  const GeoPoint geo = to_geo(*site.geo, point);
  return {geo.longitude, geo.latitude, geo.level};
}

std::string to_json(const Route& route, const Model& model) {
  const Site& site = model.site;
  JsonWriter json;
  json.begin_object().field("status", name_of(route.status));
  if (!route.points.empty()) add_measures(json, route);
  json.key("points").begin_array();
  for (const Point point : route.points) json.value(outward(point, site));
  json.end_array();
  if (!route.points.empty()) add_links(json, route);
  const auto add_list = [&](const char* key, const auto& items) {
    if (items.empty()) return;
    json.key(key).begin_array();
    for (const auto& item : items) json.value(item);
    json.end_array();
  };
  add_list("headings", route.headings);
  add_list("stops", route.stops);
  if (!route.directions.empty()) {
    json.key("directions").begin_array();
    for (const Direction& direction : route.directions) {
      add_direction(json.begin_object(), direction);
      json.end_object();
    }
    json.end_array();
  }
  if (route.why) add_why(json, *route.why, site);
  json.end_object();
  return std::move(json).text();
}

std::string to_json(const WorldInfo& info, const Model& model) { return to_json(info, model, {}); }

std::string to_json(const WorldInfo& info, const Model& model, std::span<const DrawingLayer> layers) {
  const Point one = outward(info.min, model.site);
  const Point other = outward(info.max, model.site);
  JsonWriter json;
  json.begin_object().field("min", lowest(one, other)).field("max", highest(one, other));
  json.field("size", info.max - info.min).field("up", model.up == Up::y ? "y" : "z");
  json.field("triangles", info.triangles).field("floor_area", info.floor_area);
  add_floors(json, info.floors);
  add_site(json, model, info.floors);
  if (!layers.empty()) {
    json.key("layers").begin_array();
    for (const DrawingLayer& layer : layers)
      json.begin_object().field("name", layer.name).field("role", layer.role).end_object();
    json.end_array();
  }
  json.end_object();
  return std::move(json).text();
}

std::string to_json(const Audit& audit, const Model& model) {
  const Site& site = model.site;
  JsonWriter json;
  json.begin_object().key("rooms").begin_array();
  for (const RoomAudit& room : audit.rooms) {
    const Place& place = site.places.at(room.place);
    json.begin_object().field("id", place.id).field("name", place.name).field("number", place.number);
    json.field("floor", room.floor)
        .field("area", room.area)
        .field("walk", room.walk)
        .field("wheelchair", room.wheelchair);
    json.field("turning", room.turning).field("escape", room.escape).field("exempt", room.exempt);
    json.field("escape_from",
               room.escape_from ? std::optional(outward(*room.escape_from, site)) : std::nullopt)
        .end_object();
  }
  json.end_array().key("findings").begin_array();
  for (const Finding& finding : audit.findings) {
    json.begin_object().field("rule", name_of(finding.rule)).field("at", outward(finding.at, site));
    json.field("floor", finding.floor).field("has", finding.has).field("needs", finding.needs);
    json.field("kind", name_of(finding.kind)).field("behind", finding.behind);
    json.field("object", finding.object).field("text", finding.text).key("rooms").begin_array();
    for (const std::size_t room : finding.rooms) json.value(site.places.at(audit.rooms.at(room).place).id);
    json.end_array().end_object();
  }
  json.end_array().key("not_checked").begin_array();
  for (const auto& [what, why] : audit.not_checked)
    json.begin_object().field("what", what).field("why", why).end_object();
  json.end_array().end_object();
  return std::move(json).text();
}

std::string to_json(const FieldReport& report, const Model& model) {
  JsonWriter json;
  const auto begin_point = [&](Point at, const std::string& floor) -> JsonWriter& {
    return json.begin_object().field("at", outward(at, model.site)).field("floor", floor);
  };
  json.begin_object().field("status", name_of(report.farthest ? Status::found : Status::goal_blocked));
  json.key("farthest");
  if (const auto& farthest = report.farthest) {
    begin_point(farthest->at, farthest->floor).field("cost", farthest->cost).end_object();
  } else {
    json.null();
  }
  json.field("reachable_area", report.reachable_area).field("cut_off_area", report.cut_off_area);
  json.key("cut_off").begin_array();
  for (const auto& [at, floor, area] : report.cut_off)
    begin_point(at, floor).field("area", area).end_object();
  json.end_array().key("cut_off_places").begin_array();
  for (const auto& [place, floor, route] : report.cut_off_places) {
    begin_point(place.at, floor).field("name", place.name).field("number", place.number);
    json.field("status", name_of(route.status));
    if (route.why) add_why(json, *route.why, model.site);
    json.end_object();
  }
  json.end_array().field("spacing", report.spacing).field("origin", outward(report.origin, model.site));
  add_floors(json, report.floors);
  json.end_object();
  return std::move(json).text();
}

std::string route_geojson(const Route& route, const Model& model) {
  JsonWriter json;
  json.begin_object().field("type", "FeatureCollection").key("features").begin_array();
  add_line_feature(json, route, model);
  for (const Direction& direction : route.directions) {
    begin_point_feature(json, route.points.at(direction.index), model);
    add_direction(json, direction);
    json.end_object().end_object();
  }
  if (route.why) {
    begin_point_feature(json, route.why->at, model);
    add_why(json, *route.why, model.site);
    json.end_object().end_object();
  }
  json.end_array().end_object();
  return std::move(json).text();
}

}  // namespace voxway
