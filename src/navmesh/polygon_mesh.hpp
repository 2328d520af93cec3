// Convex polygons in half-edge form, which are cut along lines and merged again.
//
// Invariant: twins are mutual. A cut splits an edge together with its twin, so the topology comes from the
// cuts alone, and no rounding can contradict it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "navmesh/navmesh.hpp"

namespace voxway::navmesh {

class PolygonMesh {
 public:
  static constexpr std::int32_t wall = -1;

  struct Edge {
    Vec2 from;
    std::int32_t twin;  ///< Or `wall`, or `seam(number)`.
    std::int32_t next;
    std::int32_t face;
  };
  struct Face {
    std::int32_t edge = -1;     ///< Negative once it is removed.
    std::int32_t triangle = 0;  ///< Of a region that is eroded. `anchor` is in it.
    Vec2 anchor = {};           ///< A point of the floor, from which all of the face is in sight.
    double weight = 1;
  };

  /// In place of a twin, for an edge on the border of a region. It is its own inverse.
  static constexpr std::int32_t seam(std::int32_t number) { return -2 - number; }

  std::vector<Edge> edges;
  std::vector<Face> faces;

  /// A corner that is within `tolerance` of a cut is on it.
  explicit PolygonMesh(double tolerance = on_cut) : tolerance_(tolerance) {}

  /// Its edges are numbered on from the last.
  void add_face(std::span<const Vec2> corners, std::span<const std::int32_t> twins, Face face);
  void remove(std::int32_t face);
  void clear() {
    edges.clear();
    faces.clear();
  }

  [[nodiscard]] bool is_live(std::int32_t face) const { return faces[face].edge >= 0; }
  [[nodiscard]] Vec2 end_of(std::int32_t edge) const { return edges[edges[edge].next].from; }
  [[nodiscard]] std::int32_t previous(std::int32_t edge) const;
  template <class Visit>
  void for_each_edge(std::int32_t face, Visit visit) const {
    std::int32_t edge = faces[face].edge;
    do {
      visit(edge);
      edge = edges[edge].next;
    } while (edge != faces[face].edge);
  }
  void outline_of(std::int32_t face, std::vector<Vec2>& corners) const;
  /// The range of a face's distances from a line.
  [[nodiscard]] Interval extent(std::int32_t face, const Line& line) const;

  /// The face keeps what is on the left of the line. Returns the new face on its right, if the line cuts it.
  std::optional<std::int32_t> split(std::int32_t face, const Line& line);
  /// Whether all of a face is beyond one of the sides of a convex outline.
  [[nodiscard]] bool is_outside(std::int32_t face, std::span<const Line> outline) const;
  /// Splits off what is outside that outline, as new faces. False if that turns out to be all of it.
  bool trim(std::int32_t face, std::span<const Line> outline);
  /// Splits a face into parts that each lie on one plane, and calls `visit(part, plane)`.
  using VisitPart = std::function<void(std::int32_t, const Plane&)>;
  void split_by_heights(std::int32_t face, const HeightTree& heights, const VisitPart& visit) {
    split_by_heights(face, heights, heights.root, visit);
  }
  /// Joins faces of one weight across the longest edges first, wherever they stay convex (Hertel and
  /// Mehlhorn, "Fast Triangulation of Simple Polygons", 1983).
  void merge();
  /// Returns the part after the new corner.
  std::int32_t split_edge(std::int32_t edge, Vec2 at);
  /// Divides a face by a diagonal between the ends of two of its edges. The second goes to a new face.
  /// Returns the diagonal that follows the first.
  std::int32_t connect(std::int32_t kept, std::int32_t other);
  /// Adds a pair of edges from the end of one into its face, and returns the first.
  std::int32_t add_spur(std::int32_t edge, Vec2 to);

 private:
  void merge_across(std::int32_t edge);
  void dissolve(std::int32_t edge);
  void split_by_heights(std::int32_t face, const HeightTree& heights, std::int32_t node,
                        const VisitPart& visit);

  double tolerance_;
};

/// Calls `visit(plane, outline)` for each part of a polygon that lies on one plane.
void for_each_plane(const NavMesh& navmesh, std::int32_t polygon,
                    const std::function<void(const Plane&, std::span<const Vec2>)>& visit);

}  // namespace voxway::navmesh
