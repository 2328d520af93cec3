// Exact distances from points and segments to a heap of triangles.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/lanes.hpp"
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

  /// Four boxes, one in each lane. One that is not in use has NaN for its sides, which no test passes.
  struct Node {
    std::array<std::array<Lanes, 2>, 3> sides;  ///< For each axis, the low and the high.
    std::array<std::int32_t, 4> children;       ///< A node's number, or the complement of a face's.
  };

  /// It also has the faces of `base`, but for those with the ids in `hidden`, which are rising.
  explicit TriangleTree(std::vector<Face> faces, std::shared_ptr<const TriangleTree> base = {},
                        std::vector<std::uint32_t> hidden = {});

  [[nodiscard]] Contact nearest(const Probe& probe) const;
  /// The lesser of `within` and the least height from a segment that is clear to an object straight above it.
  [[nodiscard]] double headroom(Point a, Point b, double within) const;
  [[nodiscard]] Point low() const { return low_; }
  [[nodiscard]] Point high() const { return high_; }

 private:
  struct Reach {
    double around;
    double above;  ///< Beyond `around`.
  };

  /// Calls `visit(face, reach)` for each face that may be within reach of a segment, until it returns false.
  /// It may lower the reach.
  template <class Visit>
  void search(Point a, Point b, Reach reach, Visit visit) const;
  /// The same among its own faces. False if `visit` has ended the search.
  template <class Visit>
  bool search_own(Point a, Point b, Reach& reach, Visit visit) const;

  std::vector<Face> faces_;
  std::vector<Node> nodes_;
  std::shared_ptr<const TriangleTree> base_;
  std::vector<std::uint32_t> hidden_;
  Point low_ = {};
  Point high_ = {};
};

}  // namespace voxway::flight
