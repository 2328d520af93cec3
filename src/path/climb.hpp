// What the climbs of a corridor add to the length of any line through it.
#pragma once

#include <span>

#include "path/corridor.hpp"

namespace voxway {

struct Climbs {
  double extra = 0;        ///< Metres that they add to the length in plan.
  double unavoidable = 0;  ///< The part of that which is known to lie on every way between the same ends.
};

/// Raises the tolls along a journey to what its climbs add to its length, and its cost with them. `route` is
/// that journey, laid on the surface. `share` of the rest of what the route climbs is charged too.
Climbs charge_climbs(const PathQuery& query, Journey& journey, const Route& route, Tolls& tolls,
                     double share = 0);

}  // namespace voxway
