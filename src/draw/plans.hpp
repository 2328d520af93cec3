// Routes and fields, drawn on the plan of each storey.
#pragma once

#include "draw/drawing.hpp"
#include "voxway/io.hpp"

namespace voxway {

Drawing route_drawing(const Route& route, const World& world, const WriteRouteOptions& options);
Drawing field_drawing(const Field& field, const World& world, const WriteFieldOptions& options);

}  // namespace voxway
