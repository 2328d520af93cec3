// Stage 1 of a tile's bake. Each triangle, or pair that makes a flat quadrilateral, becomes a face: its
// outline from above, its height over that outline, and whether it can be walked on.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "clearance/profile.hpp"
#include "geometry/polygon.hpp"
#include "scene/scene.hpp"

namespace voxway::bake {

struct Face {
  enum class Kind : std::uint8_t {
    gentle,  ///< Can be walked on.
    steep,   ///< Can be walked on if it turns out to be a bevel.
    solid,   ///< Too steep and too high for that.
    zone,    ///< The top of a closed zone.
    wall,    ///< Upright: from above it is the segment from corners[0] to corners[1], on edges[0].
    marker,  ///< A wall that divides facets and blocks nothing.
  };

  Kind kind = Kind::gentle;
  double low = 0;
  double high = 0;
  double tolerance = plan_tolerance;  ///< Finer on steep faces, where a small shift is a large rise.
  double depth = 0;                   ///< There is no floor this far below it.
  double thickness = 0;               ///< From its plane down to its underside. Only dense geometry has any.
  Plane plane = {};
  int sides = 3;
  std::array<Vec2, 4> corners = {};  ///< The inside is on the left. A triangle has its last one twice.
  std::array<Line, 4> edges = {};    ///< Edge i starts at corner i.
  std::array<float, 4> lengths = {};
  const scene::Triangle* triangle = nullptr;  ///< Null for a zone or a bridge.
  const scene::Triangle* second = nullptr;
  std::uint32_t object =
      scene::no_object;  ///< That of its triangle. A bridge has that of the floor on one side.

  /// Edges 4 and 5 are caps: square to the longest edge, at the two ends of the face. Sides that are moved
  /// out by a tolerance meet far beyond a sharp corner, and the caps cut that spike off.
  [[nodiscard]] Line edge(int index) const { return index < 4 ? edges[index] : cap(index == 4 ? 1 : -1); }
  [[nodiscard]] Line cap(double sense) const;
  [[nodiscard]] bool upright() const { return kind >= Kind::wall; }
  [[nodiscard]] bool standable() const { return kind <= Kind::steep; }
};

/// What a face is judged by.
struct FaceRules {
  double gradient = 0;    ///< Of the steepest gentle face.
  double bevel_rise = 0;  ///< Of the highest steep face.
  double headroom = 0;
  double highest_ledge = 0;  ///< If above 0, dense obstacles have tops, and ledges this high are measured.
};

/// A triangle's corners, in order of `key(corner)`.
template <class Corner, class Key>
std::array<Corner, 3> sorted_by(std::array<Corner, 3> corners, Key key) {
  for (const int i : {0, 1, 0}) {
    if (key(corners[i + 1]) < key(corners[i])) std::swap(corners[i], corners[i + 1]);
  }
  return corners;
}

/// Empty if the triangle is degenerate.
std::optional<Face> make_face(const std::array<Point, 3>& corners, const FaceRules& rules);

/// Empty if it is too short.
std::optional<Face> make_marker(Vec2 from, Vec2 to, Interval heights);

/// A face over a convex outline, which may have its last corner twice, with an underside `thickness` below
/// it.
Face make_slab(const std::array<Vec2, 4>& corners, const Plane& plane, double thickness,
               const scene::Triangle* triangle, const FaceRules& rules);

/// The faces of a tile's triangles that may reach into a box.
std::vector<Face> make_faces(const scene::Scene& scene, scene::TileKey key, const Box& box,
                             const FaceRules& rules);

/// The stretch of a line over which an upright triangle has points between two planes.
Interval stretch_between(const scene::Triangle& triangle, const Line& line, const Plane& below,
                         const Plane& above);

}  // namespace voxway::bake
