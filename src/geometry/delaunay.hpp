// Makes a triangulation Delaunay, with no triangle flat or folded over.
#pragma once

#include "geometry/triangulation.hpp"

namespace voxway {

/// Whether an edge is a boundary, or its two triangles keep out of each other's circumcircles.
bool is_delaunay(const Triangulation& mesh, std::int32_t edge);

/// Flips edges until all are Delaunay. It starts from `triangles`: the edges of all others must be so
/// already.
void make_delaunay(Triangulation& mesh, std::span<const std::int32_t> triangles);

/// Removes those of `triangles`, which are rising, that flips have left flat or folded over. Such a triangle
/// is a sliver along a wall, and its other sides become that wall. The last triangles take the numbers that
/// come free.
void remove_folds(Triangulation& mesh, std::span<const std::int32_t> triangles);

}  // namespace voxway
