// Refuses bad arguments, with a message that names the cause and the remedy.
#pragma once

#include "geometry/tolerances.hpp"
#include "voxway/world.hpp"

namespace voxway {

void check(const Model& model);
void check(const Agent& agent);
void check(const RouteOptions& options);
void check(const Obstacle& obstacle);
void check(const Link& link);
void check(Point point, const char* what);
void check(const BakeOptions& options);

}  // namespace voxway
