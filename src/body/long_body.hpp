// Routes for a rectangle that may turn and move sideways: the piano mover's problem, on the clearance mesh.
#pragma once

#include <span>

#include "clearance/floor_point.hpp"
#include "route/graph.hpp"
#include "voxway/route.hpp"

namespace voxway::body {

/// The navmesh is that of a disc that fits well inside the body, and `from` and `goals` are on it. An
/// end moves by up to `options.snap` to where the body fits. The result has `headings`; without a route,
/// `why` says where the search came nearest. Throws Error if the search outgrows its memory.
Route find_body_route(const clearance::ClearanceMesh& clearance, const route::Graph& graph,
                      const clearance::FloorPoint& from, std::span<const clearance::FloorPoint> goals,
                      const RouteOptions& options);

}  // namespace voxway::body
