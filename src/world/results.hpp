// A route as the caller gets it.
#pragma once

#include "world/snapshot.hpp"

namespace voxway {

/// Puts a local route into the model's coordinates, and words its reason and its directions.
void to_model(const Snapshot& snapshot, Route& route, const RouteOptions& options);

}  // namespace voxway
