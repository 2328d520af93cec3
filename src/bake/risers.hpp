// Stage 4 of a tile's bake. Judges risers and bevels by what they rise in all, from one tread to the next, by
// casting a ray each way across the pieces. It does the job of Recast's ledge filter.
//
// Invariant: no chain of ledges and bevels that is left joined rises more than a step between two treads.
#pragma once

#include <span>
#include <vector>

#include "bake/adjacency.hpp"

namespace voxway {

/// Bars each riser that is part of a rise above `step`. Steep pieces that are part of one, or that do not lie
/// between two treads, are cut off. Returns which pieces are still floor.
std::vector<bool> bar_high_risers(Outlines& outlines, const Partition& partition, std::span<const Face> faces,
                                  double step);

}  // namespace voxway
