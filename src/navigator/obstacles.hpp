// The shape of a live obstacle, in local coordinates.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "scene/local_frame.hpp"
#include "voxway/world.hpp"

namespace voxway {

/// An upright solid with a convex outline.
struct Prism {
  std::vector<Vec2> outline;
  Interval heights;

  /// The least that holds some points, and has some area.
  static Prism round(std::span<const Point> points);

  [[nodiscard]] Box box() const;
  /// The floor under it whose heights are in this range.
  [[nodiscard]] scene::Area area(Interval floor, double cost = 1) const;
};

/// One for a box. One for a cylinder, at most 3 mm outside it. One for each triangle of a mesh.
std::vector<Prism> prisms_of(const Obstacle& obstacle, const scene::LocalFrame& frame);

/// One for all of it.
Prism prism_round(const Obstacle& obstacle, const scene::LocalFrame& frame);

/// Whether feet stand on it.
bool bears(const Obstacle& obstacle, const scene::LocalFrame& frame, Point feet);
/// Where a point goes that is fixed to an obstacle, as that moves and turns.
Point moved_with(const Obstacle& from, const Obstacle& to, const scene::LocalFrame& frame, Point point);

std::vector<std::array<Point, 3>> triangles_of(const Obstacle& obstacle, const scene::LocalFrame& frame);

}  // namespace voxway
