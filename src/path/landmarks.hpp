// What lets a search skip most of the clearance mesh: its dead ends, and the distances to a few landmarks
// (ALT).
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "clearance/floor_point.hpp"

namespace voxway {

class PathQuery;
class AreaMesh;

/// It treats every link as open and two-way, so it holds for any query on its query.
struct Landmarks {
  static constexpr std::size_t landmark_count = 8;
  using Distances = std::array<float, landmark_count>;

  /// The ranks of the triangles that are worth leaving by an edge for. The range may wrap round.
  struct Beyond {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    [[nodiscard]] bool has(std::uint32_t rank) const { return rank - first < count; }
  };

  /// Bounds on the distances from the landmarks to some goals.
  struct Aim {
    Distances least = {};
    Distances most = {};
  };

  /// With `priced`, distances are weighted by the areas.
  Landmarks(const PathQuery& query, const AreaMesh* priced);

  /// At those of the goals that are in the component of `from`.
  [[nodiscard]] Aim aim(const clearance::ClearanceMesh& clearance, const clearance::FloorPoint& from,
                        std::span<const clearance::FloorPoint> goals) const;
  /// No more than the cost in plan from the middle of an edge that the body fits through to any of them.
  [[nodiscard]] float estimate(std::int32_t edge, const Aim& aim) const {
    float rest = 0;
    for (std::size_t i = 0; i < landmark_count; ++i)
      rest = std::max({rest, distances[edge][i] - aim.most[i], aim.least[i] - distances[edge][i]});
    return rest;
  }
  /// The same from a Steiner point.
  [[nodiscard]] double estimate(const AreaMesh& among, std::uint32_t point, const Aim& aim) const;

  /// Whether an edge that the body fits through is the only way between its two sides.
  [[nodiscard]] bool is_bridge(std::int32_t edge) const { return beyond[edge].count != UINT32_MAX; }

  const AreaMesh* mesh;                   ///< Null unless it is priced.
  std::vector<std::uint32_t> ranks;       ///< Of each triangle, in depth-first order.
  std::vector<std::uint32_t> components;  ///< Of each triangle.
  std::vector<Beyond> beyond;             ///< Of each edge.
  /// From each landmark of its component to the middle of each edge, or to each site of the mesh; all 0 in a
  /// component that has none.
  std::vector<Distances> distances;
};

}  // namespace voxway
