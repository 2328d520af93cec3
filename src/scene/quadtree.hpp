// Sorts triangles into tiles by a bucket quadtree (Samet, "The Quadtree and Related Hierarchical Data
// Structures", 1984). A square is split unless it holds only a few triangles, each of them about as long as
// the square or longer. So open ground takes a few large tiles, and all else lies in the smallest.
//
// Invariant: a tile's bin holds every triangle within Tiling::reach of it, by body and then as the body lists
// them. The tiles follow from the triangles alone, and not from the order in which they came.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "geometry/plan_index.hpp"
#include "scene/tiling.hpp"

namespace voxway::scene {

struct Triangle;

/// Persistent: a copy shares with the original all the squares that a change does not touch.
class Quadtree {
 public:
  using Bin = std::vector<const Triangle*>;

  explicit Quadtree(Tiling tiling) : tiling_(tiling) {}

  /// Replaces all the triangles of one body. Throws Error, and changes nothing, if they need too many tiles.
  void replace(std::uint32_t body, std::span<const Triangle> gone, std::span<const Triangle> come);

  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  /// The tiles that come within `margin` of any of these boxes, in order.
  [[nodiscard]] std::vector<TileKey> keys_near(std::span<const Box> boxes, double margin) const;
  /// Whether a square is a tile: one that is whole, and has triangles within reach.
  [[nodiscard]] bool is_tile(TileKey key) const;
  /// The triangles of the tile that a square is, or is part of.
  [[nodiscard]] std::span<const Triangle* const> bin(TileKey key) const;

  /// Calls `visit(triangle)` for those of `bin(key)` that may be within `reach` of a segment in plan, in no
  /// order, and for some of them more than once.
  template <class Visit>
  void for_each_near(TileKey key, std::span<const Vec2> segment, double reach, Visit visit) const {
    const auto [triangles, index] = indexed_bin(key);
    if (index == nullptr) return void(std::for_each(triangles.begin(), triangles.end(), visit));
    index->near(segment, reach, [&, all = triangles](std::span<const std::uint32_t> bucket) {
      for (const std::uint32_t i : bucket) visit(all[i]);
    });
  }

 private:
  struct Node;
  class Editor;

  /// The tile that holds a square's low corner, or null.
  [[nodiscard]] const Node* leaf_at(TileKey key) const;
  /// The index is null until scanning the bin has cost about as much as making one.
  [[nodiscard]] std::pair<std::span<const Triangle* const>, const PlanIndex*> indexed_bin(TileKey key) const;

  Tiling tiling_;
  std::map<TileKey, std::shared_ptr<const Node>> roots_;  // The squares of the top level.
};

}  // namespace voxway::scene
