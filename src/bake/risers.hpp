// Stage 4 of a tile's bake. Judges each riser and steep piece by the section through it, from one tread to
// the next. It does the job of Recast's slope and ledge filters.
//
// Invariant: in such a section no sheer stretch rises more than a step. Where several do so together, their
// tops lie on a slope that the agent climbs, give or take the bumps between them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bake/adjacency.hpp"

namespace voxway::bake {

enum class PieceKind : std::uint8_t {
  floor,
  chamfer,  ///< A steep edge that falls from floor to a drop. It is floor only if a gap beside it is
            ///< covered.
  other,
};

/// Bars the parts of risers that are too high, and cuts off the steep pieces that are no floor.
std::vector<PieceKind> bar_high_risers(Outlines& outlines, const Partition& partition,
                                       std::span<const Face> faces, const clearance::Profile& profile);

/// A piece is judged as a whole. These markers divide those that are floor only in part, such as a kerb that
/// grows higher than a step, when the tile is partitioned again.
std::vector<Face> mark_steep_pieces(const Outlines& outlines, const Partition& partition,
                                    std::span<const Face> faces, const clearance::Profile& profile);

/// How far a section is followed each way: far enough for any slope that is too steep to rise by a step.
double section_reach(const clearance::Profile& profile);

}  // namespace voxway::bake
