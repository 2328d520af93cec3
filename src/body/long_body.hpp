// Routes for a rectangle that may turn and move sideways: the piano mover's problem, on the clearance mesh.
#pragma once

#include <array>
#include <span>

#include "clearance/floor_point.hpp"
#include "route/graph.hpp"
#include "voxway/route.hpp"

namespace voxway::body {

/// A point, or a room.
struct BodyEnd {
  clearance::FloorPoint at;
  std::span<const std::array<Point, 3>> room = {};
};

/// The navmesh is that of a disc that fits well inside the body, and `from` and `goals` are on it. An
/// end moves by up to `options.snap` to where the body fits. It has reached a room once it is wholly inside.
/// The result has `headings`; without a route, `why` says where the search came nearest. Throws Error if the
/// search outgrows its memory.
Route find_body_route(const clearance::ClearanceMesh& clearance, const route::Graph& graph,
                      const BodyEnd& from, std::span<const BodyEnd> goals, const RouteOptions& options);

}  // namespace voxway::body
