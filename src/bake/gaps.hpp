// Stage 5 of a tile's bake: a morphological closing of the floor. It pairs the edges that face each other
// across less than `gap`, and covers what lies between them with a face. The tile is then partitioned again.
//
// Invariant: a cover lies between two edges that are within a step of each other. It is judged like any other
// face, so it is floor only where it has headroom.
#pragma once

#include <span>
#include <vector>

#include "bake/overhead.hpp"
#include "bake/risers.hpp"

namespace voxway::bake {

/// A face over a gap, and the pieces on its two sides.
struct GapCover {
  Face face;
  std::array<std::uint32_t, 2> pieces;
  double length = 0;  ///< Along the gap.
  double area = 0;
};

std::vector<GapCover> cover_gaps(const Outlines& outlines, const Partition& partition,
                                 std::span<const Face> faces, std::span<const PieceKind> kinds,
                                 const Overhead& overhead, const clearance::Profile& profile, double widest);

/// Whether a cover's middle lies on one of these faces already.
bool is_covered(const GapCover& cover, std::span<const Face> faces);

}  // namespace voxway::bake
