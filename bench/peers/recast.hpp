// What the solo mesh and the tile cache share.
#pragma once

#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <array>
#include <memory>
#include <string>

#include "peers/navmesh.hpp"

namespace voxway::bench {

inline constexpr float cell_height = 0.05F;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

inline void require(bool done, const std::string& stage) {
  if (!done) throw Error(stage + " failed in Recast");
}

inline std::array<float, 3> floats(Point p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
}

/// The settings for the whole of a model.
rcConfig config_for(const Navmesh::Input& input, double cell, const Agent& agent);
/// The floor within the settings' bounds that the agent fits on.
Owned<rcCompactHeightfield> find_floor(rcContext& context, const Navmesh::Input& input,
                                       const rcConfig& config);

/// A navmesh, with the last path that was found on it.
struct PathFinder {
  static constexpr int most_points = 4096;

  dtNavMesh mesh;
  dtNavMeshQuery query;
  dtQueryFilter filter;
  std::array<dtPolyRef, most_points> corridor{};
  std::array<float, 3 * most_points> points{};
  std::array<dtPolyRef, most_points> entered{};  ///< The polygon that the path enters at each point.
  int point_count = 0;

  bool find(Point from, Point to);
};

}  // namespace voxway::bench
