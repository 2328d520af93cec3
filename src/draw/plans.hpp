// Routes and fields, drawn on the plan of each storey.
#pragma once

#include <string>
#include <vector>

#include "draw/drawing.hpp"
#include "voxway/io.hpp"

namespace voxway {

Drawing route_drawing(const Route& route, const World& world, const WriteRouteOptions& options);

/// The bytes of a PNG file with a plan of each storey.
std::string field_picture(const Field& field, const World& world, const Agent& agent,
                          const std::vector<Point>& goals);

}  // namespace voxway
