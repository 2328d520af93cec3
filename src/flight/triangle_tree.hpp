// Exact distances from points and segments to a heap of triangles.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "voxway/base.hpp"

namespace voxway::flight {

struct Face {
  std::array<Point, 3> corners;  ///< All the same for a point of a cloud.
  std::uint32_t id = 0;
  bool zone = false;  ///< The side of a closed zone, not of an object.
};

/// Where a segment comes nearest to a face. Without a face, nothing was nearer than `distance`.
struct Contact {
  double distance = 0;
  Point on_segment = {};
  Point on_face = {};
  const Face* face = nullptr;
};

/// Replaces `best` if the segment from `a` to `b`, which may be a point, is nearer than that to the face.
void approach(const Face& face, Point a, Point b, Contact& best);

/// A bounding volume hierarchy.
class TriangleTree {
 public:
  struct Probe {
    Point a;
    Point b;
    double within = 0;  ///< Faces at this distance or more are ignored.
    double enough = 0;  ///< The first face this near ends the search.
    bool zones = true;
  };

  explicit TriangleTree(std::vector<Face> faces);

  [[nodiscard]] Contact nearest(const Probe& probe) const;
  [[nodiscard]] Point low() const { return nodes_[0].low; }
  [[nodiscard]] Point high() const { return nodes_[0].high; }

 private:
  /// Nodes are in depth-first order, so the first child of a node is the next one.
  struct Node {
    Point low;
    Point high;
    std::uint32_t first_face = 0;
    std::uint32_t after = 0;  ///< The first node that is not below this one.
  };

  void build(std::uint32_t first, std::uint32_t end, int depth);

  std::vector<Face> faces_;
  std::vector<Node> nodes_;  ///< The last only marks the end of the faces.
};

}  // namespace voxway::flight
