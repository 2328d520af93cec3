// Stage 2 of a tile's bake. Finds the floor exactly, as convex pieces of the faces that have enough headroom.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bake/face.hpp"

namespace voxway::bake {

/// A convex piece of floor. Each of its edges lies on a cut, and so does each neighbour's edge.
struct Piece {
  std::uint32_t first_corner = 0;
  std::uint32_t corner_count = 0;
  std::uint32_t face = 0;
  std::int32_t roof = -1;  ///< The lowest face over it, if one is within BspRules::look.
};

struct PieceCorner {
  Vec2 at;
  std::uint32_t side = 0;  ///< Of the edge that starts here: twice its cut, plus 1 on the cut's right.
};

/// A convex part of a tile.
using Region = std::span<const PieceCorner>;

inline Vec2 centre_of(Region region) {
  Vec2 sum;
  for (const PieceCorner& corner : region) sum = sum + corner.at;
  return sum * (1.0 / double(region.size()));
}

inline Interval distances(const Line& line, Region region) {
  Interval range;
  for (const PieceCorner& corner : region) range.add(dot(line.normal, corner.at));
  return {range.low - line.offset, range.high - line.offset};
}

/// The part of an upright face that lies on a cut.
struct CutWall {
  std::uint32_t face = 0;
  const scene::Triangle* triangle = nullptr;
  Interval stretch;
};

struct Cut {
  Line line;
  std::uint32_t first_wall = 0;
  std::uint32_t wall_count = 0;
};

/// A floor that fills a whole region. It becomes a piece only when it cannot be merged any further.
struct Whole {
  std::uint32_t face;
  std::int32_t roof;
};

/// A node of the tree, kept so that a later partition with more faces can take over what they do not touch.
struct Subtree {
  /// How long each list of the partition is.
  struct Sizes {
    std::uint32_t cuts, walls, pieces, corners;
  };

  std::uint64_t key = 0;  ///< A hash of its region and its faces.
  Sizes begin = {};
  Sizes end = {};
  std::uint32_t first_side =
      0;  ///< In Partition::subtree_sides, which has one for each corner of its region.
  std::uint32_t first_whole = 0;
  std::uint32_t whole_count = 0;
};

struct Partition {
  /// The first cuts are the tile's borders, and then those of its margin: each towards -Z, +X, +Z and -X.
  static constexpr std::uint32_t borders = 4;
  static constexpr std::uint32_t outer_borders = 8;

  std::vector<Piece> pieces;  ///< Those of the margin come first.
  std::size_t margin_pieces = 0;
  std::vector<PieceCorner> corners;
  std::vector<Cut> cuts;
  std::vector<CutWall> walls;

  std::size_t face_count = 0;
  std::vector<Subtree> subtrees;
  std::vector<std::uint32_t> subtree_sides;
  std::vector<Whole> subtree_wholes;

  [[nodiscard]] Subtree::Sizes sizes() const {
    return {std::uint32_t(cuts.size()), std::uint32_t(walls.size()), std::uint32_t(pieces.size()),
            std::uint32_t(corners.size())};
  }
  /// Appends the cuts and pieces of a subtree of `before`, whose region is this one.
  void append(const Partition& before, const Subtree& subtree, Region region);

  [[nodiscard]] Region corners_of(const Piece& piece) const {
    return {corners.data() + piece.first_corner, piece.corner_count};
  }
  [[nodiscard]] std::span<const CutWall> walls_of(const Cut& cut) const {
    return {walls.data() + cut.first_wall, cut.wall_count};
  }
};

struct BspRules {
  double step = 0;       ///< Floors further apart than this never join, so they are cut independently.
  double low_wall = 0;   ///< Walls no higher than this do not matter.
  double look = 0;       ///< Nor does anything this far above the floor.
  double threshold = 0;  ///< No piece has headroom both above and below this.
};

/// Partitions the square from `low` to `high`, and a margin around it. `before` may be its partition by the
/// first of these faces.
Partition divide(std::span<const Face> faces, Vec2 low, Vec2 high, double margin, const BspRules& rules,
                 Partition before = {});

}  // namespace voxway::bake
