// The surfaces with headroom in and around dense geometry, sampled at the nodes of a lattice.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "bake/dense/voxel_rules.hpp"
#include "base/sparse_grid.hpp"

namespace voxway::bake {

/// Surfaces over one node with less than the headroom between them. Only the top one can be floor.
struct Span {
  enum class Kind : std::uint8_t {
    dense,   ///< Its top is a dense triangle.
    ground,  ///< Its top is an exact triangle that can be walked on.
    steep,   ///< Its top is any other exact triangle.
    near,    ///< The node misses the geometry narrowly, as it always does in a point cloud.
    foot,    ///< Where the lowest points of a tall span of a cloud are. It is a rough height.
    unused,
  };

  double low = 0;
  double top = 0;
  const scene::Triangle* triangle = nullptr;
  int x = 0;
  int z = 0;
  std::int32_t below = -1;                              ///< The next span of this node.
  std::array<std::int32_t, 4> next = {-1, -1, -1, -1};  ///< On the same surface, towards +X, +Z, -X and -Z.
  std::uint16_t points = 1;                             ///< In a cloud, `top` is the mean of so many.
  Kind kind = Kind::dense;
};

struct Heightfield {
  std::vector<Span> spans;
  SparseGrid first;  ///< Each node's first span.
};

/// Samples `dense`, and those parts of `exact` that are near it in plan.
Heightfield sample_surfaces(std::span<const Cluster> dense, std::span<const scene::Triangle* const> exact,
                            const VoxelRules& rules);

}  // namespace voxway::bake
