// A route as map data and as a mesh.
#pragma once

#include <string>

#include "voxway/io.hpp"

namespace voxway {

std::string route_geojson(const Route& route, const Model& model);
std::string route_glb(const Route& route);

}  // namespace voxway
