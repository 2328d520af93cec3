// Stage 5 of a tile's bake. Pairs the open edges of the floor that face each other across a small gap, and
// covers each gap with a face. The tile is then partitioned again.
//
// Invariant: a cover is judged like any other face, so it is floor only where it has headroom.
#pragma once

#include <span>
#include <vector>

#include "bake/adjacency.hpp"
#include "bake/overhead.hpp"

namespace voxway {

/// A face over a crack, and the pieces on its two sides.
struct Bridge {
  Face face;
  std::array<std::uint32_t, 2> pieces;
};

/// Faces that cover each gap narrower than `crack_width` between two edges of the floor that are within a
/// step of each other. `counts` says which pieces to look at.
std::vector<Bridge> bridge_cracks(const Outlines& outlines, const Partition& partition,
                                  std::span<const Face> faces, const std::vector<bool>& counts,
                                  const Overhead& overhead, const Profile& profile);

}  // namespace voxway
