// Stitches the tile meshes of neighbouring tiles into connected components, found by union-find.
//
// Invariant: no two stitches share a stretch of an edge, so every stitch is made. A component has no seam
// left, and is one local clearance triangulation.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "bake/bake_tile.hpp"
#include "navmesh/component.hpp"

namespace voxway {

/// A stretch of a tile's border where the floor goes on from one tile mesh into another.
struct Stitch {
  std::array<std::uint32_t, 2> tile_meshes = {};  ///< Numbered through all the tiles.
  std::array<std::int32_t, 2> edges = {};
  Interval stretch;  ///< In x or z.
};

/// What one component is made of.
struct ComponentParts {
  const Tile* first_tile = nullptr;    ///< The tile of its first tile mesh.
  std::vector<std::uint32_t> numbers;  ///< Of its tile meshes, rising.
  std::vector<const Triangulation*> tile_meshes;
  std::vector<Stitch> stitches;
};

/// Sorts the tile meshes of all the tiles into components. The tiles are in order of their keys.
std::vector<ComponentParts> group_tile_meshes(std::span<const std::shared_ptr<const Tile>> tiles,
                                              const Profile& profile);

Component stitch_component(const ComponentParts& parts, const Scene& scene, const Profile& profile);

}  // namespace voxway
