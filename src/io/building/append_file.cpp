#include "io/building/append_file.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/fail.hpp"
#include "io/model/model_builder.hpp"
#include "site/floor_at.hpp"

namespace voxway {

void append_file(ModelFile& file, const ModelFile& part, const Transform& transform) {
  Model& model = file.model;
  const Model& more = part.model;
  for (const Model* one : {&std::as_const(model), &more}) {
    if (one->voxels || one->site.geo || (one->triangles.empty() && !one->vertices.empty()))
      fail("voxels, point clouds and maps cannot be joined with other files. Name one file.");
  }
  const auto turned = [&](Point axis) { return site::along_model(site::upright(axis, more.up), model.up); };
  const Transform to = Transform{turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1})} * transform;
  add_objects(model, more, to, [](const Object& object) { return object; });

  Site& site = model.site;
  for (const Floor& floor : more.site.floors) {
    const double elevation =
        site::upright(to(site::along_model({0, floor.elevation, 0}, more.up)), model.up).y;
    const auto is_level = [&](const Floor& other) {
      return std::abs(other.elevation - elevation) < site::storey_tolerance;
    };
    if (std::none_of(site.floors.begin(), site.floors.end(), is_level))
      site.floors.push_back({floor.name, elevation});
  }
  std::stable_sort(site.floors.begin(), site.floors.end(),
                   [](const Floor& a, const Floor& b) { return a.elevation < b.elevation; });
  for (Place place : more.site.places) {
    place.at = to(place.at);
    for (auto& corners : place.room) std::transform(corners.begin(), corners.end(), corners.begin(), to);
    site.places.push_back(std::move(place));
  }
  for (Door door : more.site.doors) {
    door.at = to(door.at);
    door.along = to.turn(door.along);
    site.doors.push_back(std::move(door));
  }
  for (Link link : more.site.links) {
    std::transform(link.stops.begin(), link.stops.end(), link.stops.begin(), to);
    site.links.push_back(std::move(link));
  }
  for (const Zone& zone : more.site.zones)
    site.zones.push_back({zone.name, lowest(to(zone.min), to(zone.max)), highest(to(zone.min), to(zone.max)),
                          zone.cost, zone.closed});
  for (const Point exit : more.site.exits) site.exits.push_back(to(exit));
  file.warnings.insert(file.warnings.end(), part.warnings.begin(), part.warnings.end());
  if (file.name.empty()) file.name = part.name;
  file.is_plan = file.is_plan || part.is_plan;
  file.layers.insert(file.layers.end(), part.layers.begin(), part.layers.end());
}

}  // namespace voxway
