// Stage 3 of a tile's bake. Finds where one can step from one piece of floor to the next, by a sweep along
// each cut.
//
// Invariant: two sides are twins only if their floors are within a step and no wall stands between them.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "bake/bsp.hpp"

namespace voxway::bake {

/// A stretch of a cut with a piece on each side.
struct Contact {
  std::uint32_t cut = 0;
  std::array<std::uint32_t, 2> pieces = {};   ///< On the cut's left and right.
  std::array<std::uint32_t, 2> corners = {};  ///< Where the edge of each piece starts, in Partition::corners.
  Interval stretch;
};

/// The contacts whose floors may be within `rise` of each other.
std::vector<Contact> find_contacts(const Partition& partition, std::span<const Face> faces, double rise);

/// A stretch of a piece's outline.
struct Side {
  Vec2 from;
  std::uint32_t side = 0;  ///< As in PieceCorner.
  std::int32_t twin = -1;  ///< The same stretch as seen from the next piece, or -1 where the floor ends.
  std::uint32_t piece = 0;
  std::int32_t beyond = -1;  ///< The next piece, even if the way to it has been barred.
};

/// The pieces of a partition, joined.
struct Outlines {
  std::vector<Side> borders;
  std::vector<std::uint32_t> starts;  ///< Piece i has borders starts[i] to starts[i + 1]; none if it is gone.

  [[nodiscard]] std::uint32_t next(std::uint32_t border) const {
    const std::uint32_t piece = borders[border].piece;
    return border + 1 == starts[piece + 1] ? starts[piece] : border + 1;
  }
  [[nodiscard]] Vec2 end_of(std::uint32_t border) const { return borders[next(border)].from; }
  void bar(std::uint32_t border) {
    if (borders[border].twin >= 0) borders[borders[border].twin].twin = -1;
    borders[border].twin = -1;
  }

  /// A point at which a border and its twin are to be split.
  struct Split {
    std::uint32_t border = 0;
    double share = 0;  ///< Of the border's length, between 0 and 1.
  };
  /// Returns the new number of the first part of each border. Its other parts follow that one.
  std::vector<std::uint32_t> split(std::vector<Split> splits);
};

/// Takes out of `open` (one stretch of a cut) all that walls block for someone on a floor.
void remove_walled(std::vector<Interval>& open, const Partition& partition, std::span<const Face> faces,
                   std::uint32_t cut, const Plane& floor, const clearance::Profile& profile);

/// Takes `blocked` out of the stretches in `open`.
void remove_stretch(std::vector<Interval>& open, Interval blocked);

/// Narrows `open` for a step from a lower floor to a higher one. `inward` points onto the lower floor.
using StepCheck = std::function<void(std::vector<Interval>& open, const Line& line, Vec2 inward,
                                     const Plane& lower, const Plane& upper)>;

/// Joins the pieces wherever the step is low enough and no wall stands between them.
Outlines join_pieces(const Partition& partition, std::span<const Face> faces,
                     const clearance::Profile& profile, const StepCheck& check_step);

}  // namespace voxway::bake
