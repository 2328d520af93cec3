// A half-edge triangle mesh in plan, and the edits that it allows. It may pass over itself, as a spiral stair
// does.
//
// Invariant: twins are mutual, and each half-edge without a twin has a Boundary of its own.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/vector.hpp"

namespace voxway {

/// Edges 3t, 3t + 1 and 3t + 2 run round triangle t, with its inside on their left.
inline std::int32_t next_edge(std::int32_t edge) {
  return std::uint32_t(edge) % 3 == 2 ? edge - 2 : edge + 1;
}
inline std::int32_t previous_edge(std::int32_t edge) {
  return std::uint32_t(edge) % 3 == 0 ? edge + 2 : edge - 1;
}

/// An edge with no triangle beyond it.
struct Boundary {
  static constexpr std::int32_t wall = -1;

  /// In a part that is lifted out of a larger mesh, this plus the number of an edge there marks its border.
  static constexpr std::int32_t lifted = 4;

  std::int32_t seam = wall;  ///< From 0 to 3, the border of the window that the floor goes on across.
  float from_height = 0;
  float to_height = 0;
  float error = 0;  ///< How much of the tolerance for simplifying it has been used, 0 to 1.

  [[nodiscard]] bool is_seam() const { return seam > wall && seam < lifted; }
};

/// Heights between which all the floor of a triangle lies.
struct HeightRange {
  float low = 0;
  float high = 0;

  [[nodiscard]] HeightRange with(HeightRange other) const {
    return {std::min(low, other.low), std::max(high, other.high)};
  }
};

/// A vertex is a fan of corners, not a position: both sides of a wall, or two storeys, may share a position.
struct Triangulation {
  static constexpr std::int32_t removed = INT32_MIN;

  std::vector<Vec2> corners;  ///< Where each edge starts.
  /// The opposite edge; or, if negative, the complement of an index into `boundaries`.
  std::vector<std::int32_t> twins;
  std::vector<HeightRange> heights;
  std::vector<Boundary> boundaries;

  [[nodiscard]] std::int32_t edge_count() const { return std::int32_t(twins.size()); }
  [[nodiscard]] std::span<const Vec2> corners_of(std::int32_t triangle) const {
    return {corners.data() + 3 * std::size_t(triangle), 3};
  }
  [[nodiscard]] Vec2 end_of(std::int32_t edge) const { return corners[next_edge(edge)]; }
  [[nodiscard]] Vec2 apex_of(std::int32_t edge) const { return corners[previous_edge(edge)]; }
  [[nodiscard]] bool is_removed(std::int32_t edge) const { return twins[edge] == removed; }

  /// The boundary that starts where `edge` does. Any other edge from there if that vertex is on none.
  [[nodiscard]] std::int32_t boundary_from(std::int32_t edge) const {
    const std::int32_t first = edge;
    while (twins[edge] >= 0 && next_edge(twins[edge]) != first) edge = next_edge(twins[edge]);
    return edge;
  }
  /// The height that the boundary has where an edge starts.
  [[nodiscard]] float height_at(std::int32_t edge) const {
    const std::int32_t twin = twins[boundary_from(edge)];
    return twin < 0 ? boundaries[~twin].from_height : heights[edge / 3].low;
  }

  /// The numbers of its triangles.
  [[nodiscard]] std::vector<std::int32_t> all() const;

  /// Gives `edge` a twin or a boundary, and tells the twin.
  void join(std::int32_t edge, std::int32_t twin) {
    twins[edge] = twin;
    if (twin >= 0) twins[twin] = edge;
  }
  std::int32_t add_boundary(const Boundary& boundary) {
    boundaries.push_back(boundary);
    return ~std::int32_t(boundaries.size() - 1);
  }
  /// Returns its first edge. Its edges are not joined yet.
  std::int32_t add_triangle(Vec2 a, Vec2 b, Vec2 c, HeightRange range);
  void remove_triangle(std::int32_t edge);
  /// Drops a triangle that no other is joined to. The last one takes its number.
  void replace_by_last(std::int32_t triangle);
  void reserve(std::size_t edges);
  void append(const Triangulation& other);

  /// Splits a boundary edge at a point on it. `edge` stays the part after that point. Returns the part
  /// before. The edge that came before `edge` in its triangle moves; no other does.
  std::int32_t split_boundary(std::int32_t edge, double share);
  /// Turns the diagonal of the two triangles beside `edge`. With `edge` from a to b, c on its left and d on
  /// its right, it then runs from d to c, followed by c-a and a-d; its twin is followed by d-b and b-c.
  void flip(std::int32_t edge);
  /// Shrinks an edge to a point, and removes the triangles beside it. `simplify` then moves the corners
  /// together.
  void collapse(std::int32_t edge);
  /// Drops removed triangles and unused boundaries.
  void compact();
};

/// Adds a convex polygon, whose corners may be in line. Writes the edge that each side became to `sides`.
void add_polygon(Triangulation& mesh, std::span<const Vec2> polygon, HeightRange range,
                 std::span<std::int32_t> sides);

}  // namespace voxway
