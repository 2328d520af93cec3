// Finds how a route could go round the hills of its own corridor.
#pragma once

#include <vector>

#include "path/corridor.hpp"

namespace voxway {

struct Detour {
  double saving = 0;  ///< Metres, as the samples have it.
  double unseen = 0;  ///< What bumps and dips that the samples miss add to the route's length.
  std::vector<clearance::FloorPoint> via = {};  ///< Standing places along it, in order.
};

/// The best way beside a route that was laid on the surface, past the same side of each wall. Only ways that
/// may save more than `worth` metres are looked at.
Detour find_detour(const PathQuery& query, const Route& route, double worth);

}  // namespace voxway
