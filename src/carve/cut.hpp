// What an obstacle, a zone or a window does to the floor that it touches.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "navmesh/navmesh.hpp"
#include "scene/areas.hpp"

namespace voxway::carve {

struct Cut {
  enum class Kind : std::uint8_t {
    hole,    ///< Takes floor from the first part alone, and leaves its edges open for another.
    closed,  ///< Takes all floor within the radius of it.
    price
  };

  Kind kind = Kind::closed;
  scene::Area area;
  std::string name = {};
  std::uint32_t obstacle = 0;  ///< Its id, if it is one; and the heights that it fills.
  Interval solid = {};

  // `grow` fills these in.
  std::vector<Line> sides = {};    ///< The longest first, so that they leave large pieces.
  std::vector<Vec2> corners = {};  ///< In order.
  Box box = {};
  double reach = 0;  ///< By which it has grown.

  /// Works out the outline that the agent's centre meets. `turn` is as `widest_turn` gives it.
  void grow(double radius, double turn);
};

/// Whether two convex polygons overlap by more than a carve leaves alone, as far as the sides of the first
/// tell.
bool reaches_into(std::span<const Vec2> polygon, std::span<const Vec2> other, double by = carve_tolerance);

}  // namespace voxway::carve
