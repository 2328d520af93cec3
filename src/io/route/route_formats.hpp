// A route as text, data, a drawing and a mesh. write_route chooses among them.
#pragma once

#include <optional>
#include <string>

#include "io/json_writer.hpp"
#include "voxway/io.hpp"

namespace voxway {

/// Throws Error unless write_route knows the extension of `path`.
void check_route_path(const std::string& path);

/// One line: how the route ended, and its measures.
std::string route_summary(const Route& route);
/// The summary, the reason and the directions, in lines for a person.
std::string route_text(const Route& route);

/// A point as people give it and get it: longitude, latitude and level in a venue, and otherwise as it is.
Point outward(Point point, const Site& site);
/// The same as text that --from takes.
std::string point_text(Point point, const Site& site);
/// Its name, and its number unless the name holds it.
std::string place_text(const Place& place);

/// Each adds its key and value to the object that is open.
void add_why(JsonWriter& json, const Why& why, const Site& site);
void add_floors(JsonWriter& json, const std::vector<Floor>& floors);
std::string route_json(const Route& route, const Site& site);
std::string route_geojson(const Route& route, const Model& model);

std::string route_glb(const Route& route);

}  // namespace voxway
