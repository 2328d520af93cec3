// Clips a face to a convex outline (Sutherland and Hodgman, "Reentrant Polygon Clipping", 1974), and divides
// the rest into convex faces by diagonals. A vertex in the open would add a loop to the graph, and a search
// tries both ways round each.
//
// Invariant: each new vertex is on the outline.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "navmesh/polygon_mesh.hpp"

namespace voxway::carve {

/// It keeps its storage from one face to the next.
class Clipper {
 public:
  /// The face keeps what is on the left of all the sides. False, with nothing changed, if that is nothing.
  bool clip(navmesh::PolygonMesh& mesh, std::int32_t face, std::span<const Line> sides);

 private:
  /// Of the part that the face keeps.
  struct Corner {
    Vec2 at;
    std::int32_t edge;  // Of the face, that it starts or lies on. -1 inside.
    bool is_cut;        // Whether the way to the next is a side of the outline.
  };

  bool keep_left_of(const Line& line);
  std::int32_t bridge(navmesh::PolygonMesh& mesh, std::int32_t face) const;

  std::vector<Corner> corners_;
  std::vector<Corner> kept_;
  std::vector<double> distances_;
  std::vector<Vec2> chain_;
};

}  // namespace voxway::carve
