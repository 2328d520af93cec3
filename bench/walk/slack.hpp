// How well a route keeps its agent's radius, measured against the model's own triangles.
#pragma once

#include <optional>
#include <vector>

#include "oracles/safety.hpp"
#include "voxway/route.hpp"

namespace voxway::bench {

/// Moves each point to the highest floor that is at most half a step above it and half a body below it, as a
/// game does with a ray. A point over a gap stays where it is.
std::vector<Point> put_on_floor(std::vector<Point> points, const Model& model, const Agent& agent);

/// By how many millimetres, rounded up to 5, a route comes nearer than the radius to a wall or a drop. Empty
/// if it is unsafe with any radius, as under a low ceiling.
std::optional<int> least_slack(const test::SafetyCheck& check, const Route& route, const Agent& agent);

}  // namespace voxway::bench
