// A route as a few instructions for a person.
#pragma once

#include <span>
#include <vector>

#include "voxway/route.hpp"

namespace voxway {

/// Works from the route's status, points and rides alone, along the model's own axes. The directions run from
/// `start` to `arrive`, and a route without points has none. A route that is `flying` takes no stairs.
/// In a miniature, turns and climbs are judged at `scale` times their size.
std::vector<Direction> describe(const Route& route, std::span<const Floor> floors, Up up, bool flying = false,
                                double scale = 1);

}  // namespace voxway
