// Sews the patches of neighbouring tiles into islands: connected floors, each one Delaunay triangulation.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "bake/bake_tile.hpp"

namespace voxway {

struct Island {
  Triangulation mesh;                        ///< Every vertex is on a wall, and every bottleneck is an edge.
  PlanIndex index = {};                      ///< Of its triangles, but for those that are unchanged.
  std::shared_ptr<const Island> whole = {};  ///< The island that it was cut from, if any.
  std::vector<bool> unchanged = {};          ///< Which triangles are as they are there.

  /// Whether it has this triangle of the island that it was cut from, under the same number.
  [[nodiscard]] bool keeps(std::size_t triangle) const {
    return triangle < unchanged.size() && unchanged[triangle];
  }
  void index_triangles(std::span<const std::int32_t> triangles);

  /// Calls `visit(triangle)` for the triangles that may be near a point.
  template <class Visit>
  void triangles_near(Vec2 point, Visit visit) const {
    for (const std::uint32_t triangle : index.at(point)) visit(triangle);
    if (!whole) return;
    for (const std::uint32_t triangle : whole->index.at(point)) {
      if (keeps(triangle)) visit(triangle);
    }
  }
};

/// A stretch of a tile's border where the floor goes on from one patch into another.
struct Stitch {
  std::array<std::uint32_t, 2> patches = {};  ///< Numbered through all the tiles.
  std::array<std::int32_t, 2> edges = {};
  Interval stretch;  ///< In x or z.
};

/// What one island is made of.
struct IslandParts {
  std::vector<std::uint32_t> numbers;  ///< Of its patches, rising.
  std::vector<const Triangulation*> patches;
  std::vector<Stitch> stitches;
};

/// Sorts the patches of all the tiles into islands. The tiles are in order of their keys.
std::vector<IslandParts> group_patches(std::span<const std::shared_ptr<const Tile>> tiles,
                                       const Profile& profile);

Island sew_island(const IslandParts& parts, const Source& source, const Profile& profile);

}  // namespace voxway
