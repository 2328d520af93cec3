// What every question to a World shares.
#pragma once

#include <span>

#include "world/ends.hpp"
#include "world/snapshot.hpp"

namespace voxway {

/// Checks the options, and gives them in local metres. Every function on a snapshot takes those.
RouteOptions local_options(const Snapshot& snapshot, const RouteOptions& options);

/// A walk, a flight or a long body's way from the best of the starts, in local coordinates.
Route local_route(const Snapshot& snapshot, std::span<const LocalEnd> starts, std::span<const LocalEnd> goals,
                  const RouteOptions& options);

}  // namespace voxway
