// What the walking tests say again and again.
#pragma once

#include <ostream>
#include <string>

#include "base/random.hpp"
#include "geometry/vector.hpp"
#include "oracles/safety.hpp"
#include "scenes/parts.hpp"
#include "support/frameworks.hpp"
#include "voxway/world.hpp"

namespace voxway {

inline std::ostream& operator<<(std::ostream& out, Point p) {
  return out << std::to_string(p.x) << ',' << std::to_string(p.y) << ',' << std::to_string(p.z);
}

namespace test {

/// The ends of the small scenes.
inline constexpr Point west{1, 0, 2};
inline constexpr Point east{7, 0, 2};

/// Anywhere against the grid. One time in four, as far out as a survey is.
scenes::Placement random_placement(Random& random);

double plan_length(const Route& route);

/// The route from a scene's first place to its last.
Route cross_scene(const Model& model, const RouteOptions& options = {}, const BakeOptions& bake = {});

/// That the route has the status, keeps the safety promise, and states its length. With VOXWAY_TEST_DUMP set
/// to a folder, a failure saves the model there as an OBJ file.
testing::AssertionResult is_safe(const Model& model, const Route& route, const Agent& agent = {},
                                 Status status = Status::found);

/// That the scene can be crossed safely, from its first place right to its last.
testing::AssertionResult is_crossed(const Model& model, const RouteOptions& options = {},
                                    const BakeOptions& bake = {});

/// Whether the agent has room at a point, and yet an end there moves out through a face.
bool is_in_solid(const World& world, Point point, const Agent& agent);

/// That the agent can stand at each of the points where the triangles leave it room to spare.
testing::AssertionResult has_floor_at(const Model& model, const World& world,
                                      const std::vector<Point>& points, const Agent& agent = {});

/// A failure that says `what`, and where the model was saved.
testing::AssertionResult failure(const Model& model, const std::string& what);

}  // namespace test
}  // namespace voxway
