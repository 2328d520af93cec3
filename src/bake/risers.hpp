// Judges risers and bevels by what they rise in all, from one tread to the next.
#pragma once

#include <span>
#include <vector>

#include "bake/adjacency.hpp"

namespace voxway {

/// Bars each riser that is part of a rise above `step`. Steep pieces that are part of one, or that do not lie
/// between two treads, are cut off. Returns which pieces are still floor.
std::vector<bool> bar_high_risers(Outlines& outlines, const Carving& carving, std::span<const Face> faces,
                                  double step);

}  // namespace voxway
