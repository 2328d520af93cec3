// Routes for a rectangle that may turn and move sideways: the piano mover's problem, on the navmesh.
#pragma once

#include <span>

#include "path/query.hpp"

namespace voxway {

/// `query` is for the disc that fits inside the body, and `from` and `goals` are standing places for that. An
/// end moves by up to `options.snap` to where the body fits. The result has `headings`; without a route,
/// `why` says where the search came nearest. Throws Error if the search outgrows its memory.
Route find_body_route(const PathQuery& query, const Location& from, std::span<const Location> goals,
                      const RouteOptions& options);

}  // namespace voxway
