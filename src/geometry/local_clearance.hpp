// Makes each narrow place of the floor an edge of its triangulation.
#pragma once

#include "geometry/triangulation.hpp"

namespace voxway {

/// Adds a vertex to each wall where a corner comes nearest to it. A disc then fits along a chain of triangles
/// exactly if each edge that it crosses is as long as its diameter. The mesh is Delaunay before and after.
void refine_for_clearance(Triangulation& mesh);

/// The same for a mesh that had its bottlenecks until these triangles changed.
void refine_for_clearance(Triangulation& mesh, std::span<const std::int32_t> changed);

}  // namespace voxway
