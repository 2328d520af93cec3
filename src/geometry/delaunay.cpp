// Constrained Delaunay triangulation by edge flips (Lawson, "Software for C1 Surface Interpolation", 1977).
//
// Invariant: a flip unfolds a triangle, or shortens an edge of a folded one, or is Lawson's own between sound
// ones. The predicates are exact, so no sequence of flips repeats.
#include "geometry/delaunay.hpp"

#include <algorithm>
#include <array>

#include "geometry/predicates.hpp"

namespace voxway {
namespace {

double squared_length(Vec2 a, Vec2 b) { return dot(b - a, b - a); }

/// Whether to flip the edge from `a` to `b`, with `c` on its left and `d` on its right.
bool should_flip(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const bool left_folded = orientation(a, b, c) <= 0;
  const bool right_folded = orientation(b, a, d) <= 0;
  if (!left_folded && !right_folded)
    return (dot(a - c, b - c) < 0 || dot(a - d, b - d) < 0) && is_in_circle(a, b, c, d);
  const int folded_after = int{orientation(a, d, c) <= 0} + int{orientation(b, c, d) <= 0};
  if (folded_after == 0) return true;
  // Between slivers, one that lies along the edge is handed on towards a triangle that can take it in.
  const bool along = (left_folded && dot(a - c, b - c) < 0) || (right_folded && dot(a - d, b - d) < 0);
  return along && folded_after <= int{left_folded} + int{right_folded} &&
         squared_length(c, d) < squared_length(a, b);
}

}  // namespace

bool is_delaunay(const Triangulation& mesh, std::int32_t edge) {
  const std::int32_t twin = mesh.twins[edge];
  return twin < 0 || twin / 3 == edge / 3 ||
         !should_flip(mesh.corners[edge], mesh.end_of(edge), mesh.apex_of(edge), mesh.apex_of(twin));
}

void make_delaunay(Triangulation& mesh, std::span<const std::int32_t> triangles) {
  std::vector<std::int32_t> pending;
  const bool all = triangles.size() == mesh.heights.size();
  for (const std::int32_t triangle : triangles) {
    for (std::int32_t edge = 3 * triangle + 2; edge >= 3 * triangle; --edge) {
      if (!all || mesh.twins[edge] > edge) pending.push_back(edge);
    }
    while (!pending.empty()) {
      const std::int32_t edge = pending.back();
      pending.pop_back();
      if (is_delaunay(mesh, edge)) continue;
      const std::int32_t twin = mesh.twins[edge];
      mesh.flip(edge);
      for (const std::int32_t side :
           {edge, next_edge(edge), previous_edge(edge), next_edge(twin), previous_edge(twin)})
        pending.push_back(side);
    }
  }
}

void remove_folds(Triangulation& mesh, std::span<const std::int32_t> triangles) {
  for (auto triangle = triangles.rbegin(); triangle != triangles.rend(); ++triangle) {
    const std::int32_t first = 3 * *triangle;
    if (orientation(mesh.corners[first], mesh.corners[first + 1], mesh.corners[first + 2]) > 0) continue;
    const std::array heights = {mesh.height_at(first), mesh.height_at(first + 1), mesh.height_at(first + 2)};
    for (int i = 0; i < 3; ++i) {
      if (const std::int32_t twin = mesh.twins[first + i]; twin >= 0)
        mesh.twins[twin] = mesh.add_boundary({Boundary::wall, heights[(i + 1) % 3], heights[i], 1});
    }
    mesh.replace_by_last(*triangle);
  }
}

}  // namespace voxway
