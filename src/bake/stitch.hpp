// Stitches the meshes of neighbouring tiles or windows into connected components, found by union-find.
//
// Invariant: no two stitches share a stretch of an edge, so every stitch is made. A component has no seam
// left, and is one local clearance triangulation.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "clearance/component.hpp"
#include "clearance/profile.hpp"
#include "scene/scene.hpp"

namespace voxway::bake {

/// A stretch of a border where the floor goes on from one mesh into another.
struct Stitch {
  std::array<std::uint32_t, 2> meshes = {};
  std::array<std::int32_t, 2> edges = {};
  Interval stretch;  ///< In x or z.
};

/// What one component is made of.
struct ComponentParts {
  std::vector<std::uint32_t> numbers;  ///< Of its meshes, rising.
  std::vector<const Triangulation*> meshes;
  std::vector<Stitch> stitches;
};

/// For the first `count` meshes, whose seams' own heights are not to be trusted.
struct SeamHeights {
  std::size_t count = 0;
  /// The floor's height halfway along a part of a seam, or infinity if that part must not be stitched.
  std::function<double(std::uint32_t mesh, std::int32_t edge, Vec2 from, Vec2 to)> at = {};
};

std::vector<ComponentParts> group_meshes(std::span<const Triangulation* const> meshes,
                                         const scene::Tiling& tiling, const clearance::Profile& profile,
                                         const SeamHeights& heights = {});

/// The meshes as one, simplified and Delaunay.
Triangulation stitch(const ComponentParts& parts, const scene::Scene& scene,
                     const clearance::Profile& profile);

/// Adds the bottlenecks and the index to a stitched mesh.
clearance::Component component_from(Triangulation mesh);

}  // namespace voxway::bake
