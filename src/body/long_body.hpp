// Routes for a rectangle that may turn and move sideways: the piano mover's problem, on the clearance mesh.
#pragma once

#include <span>

#include "path/query.hpp"

namespace voxway::body {

/// `query` is for the disc that fits inside the body, and `from` and `goals` are standing places for that. An
/// end moves by up to `options.snap` to where the body fits. The result has `headings`; without a route,
/// `why` says where the search came nearest. Throws Error if the search outgrows its memory.
Route find_body_route(const PathQuery& query, const clearance::FloorPoint& from,
                      std::span<const clearance::FloorPoint> goals, const RouteOptions& options);

}  // namespace voxway::body
