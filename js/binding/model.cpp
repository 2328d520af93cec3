#include "model.hpp"

namespace voxway::wire {
namespace {

Site read_site(Request& in) {
  Site site;
  site.floors.resize(in.count());
  for (Floor& floor : site.floors) floor = {in.text(), in.number()};
  site.places.resize(in.count());
  for (Place& place : site.places)
    place = {in.text(), in.point(), in.text(), in.array<std::array<Point, 3>>()};
  site.links.resize(in.count());
  for (Link& link : site.links) {
    link.name = in.text();
    link.kind = in.choice<LinkKind>();
    link.stops = in.array<Point>();
    in.option(link.cost);
    in.option(link.one_way);
    in.option(link.closed);
  }
  site.zones.resize(in.count());
  for (Zone& zone : site.zones) {
    zone = {in.text(), in.point(), in.point()};
    in.option(zone.cost);
    in.option(zone.closed);
  }
  if (in.flag()) site.geo = {in.number(), in.number(), in.number()};
  return site;
}

void write_site(Reply& out, const Site& site) {
  write_floors(out, site.floors);
  out.count(site.places.size());
  for (const Place& place : site.places) {
    out.text(place.name);
    out.point(place.at);
    out.text(place.number);
    out.array(place.room);
  }
  out.count(site.links.size());
  for (const Link& link : site.links) {
    out.text(link.name);
    out.choice(link.kind);
    out.count(link.stops.size());
    for (const Point stop : link.stops) out.point(stop);
    out.optional(link.cost);
    out.flag(link.one_way);
    out.flag(link.closed);
  }
  out.count(site.zones.size());
  for (const Zone& zone : site.zones) {
    out.text(zone.name);
    out.point(zone.min);
    out.point(zone.max);
    out.number(zone.cost);
    out.flag(zone.closed);
  }
  out.flag(site.geo.has_value());
  if (site.geo) out.point({site.geo->longitude, site.geo->latitude, site.geo->level_height});
}

}  // namespace

Model read_model(Request& in) {
  Model model;
  model.vertices = in.array<Point>();
  model.triangles = in.array<std::array<std::uint32_t, 3>>();
  model.objects.resize(in.count());
  for (Object& object : model.objects)
    object = {in.text(), static_cast<std::uint32_t>(in.integer("an object's firstTriangle"))};
  model.up = in.choice<Up>();
  if (in.flag()) {
    model.voxels = {solid_cells(in.grid<std::uint8_t>())};
    in.option(model.voxels->pixel);
  }
  model.site = read_site(in);
  for (std::size_t plans = in.count(); plans > 0; --plans) {
    const BitGrid walls = solid_cells(in.grid<std::uint8_t>());
    PlanOptions options;
    in.option(options.pixel);
    in.option(options.elevation);
    in.option(options.wall_height);
    add_plan(model, walls, options);
  }
  return model;
}

void write_model(Reply& out, const Model& model) {
  out.array(model.vertices);
  out.array(model.triangles);
  out.count(model.objects.size());
  for (const Object& object : model.objects) {
    out.text(object.name);
    out.number(object.first_triangle);
  }
  out.choice(model.up);
  out.flag(model.voxels.has_value());
  if (model.voxels) {
    write_cells(out, model.voxels->solid);
    out.number(model.voxels->pixel);
  }
  write_site(out, model.site);
}

void write_floors(Reply& out, const std::vector<Floor>& floors) {
  out.count(floors.size());
  for (const Floor& floor : floors) {
    out.text(floor.name);
    out.number(floor.elevation);
  }
}

}  // namespace voxway::wire
