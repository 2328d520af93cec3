// A route as map data and as a mesh.
#pragma once

#include <string>

#include "voxway/io.hpp"

namespace voxway {

/// A point as people give it and get it: longitude, latitude and level in a venue, and otherwise as it is.
Point outward(Point point, const Site& site);

std::string route_geojson(const Route& route, const Model& model);
std::string route_glb(const Route& route);

}  // namespace voxway
