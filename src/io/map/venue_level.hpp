// One level of a mapped venue: from outlines and door points to floor and walls.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/vector.hpp"
#include "voxway/model.hpp"

namespace voxway {

using Outline = std::vector<Vec2>;
/// An outer ring, then its holes. Each ring ends where it began.
using Polygon = std::vector<Outline>;

struct LevelPlan {
  struct Wall {
    Outline line;
    std::string name;
  };
  struct Path {
    Outline line;
    double width = 0;
  };
  struct Door {
    Vec2 at;
    double width = 0;
  };

  std::vector<Polygon> floors;
  std::vector<Path> paths;      ///< Floor along a line.
  std::vector<Polygon> solids;  ///< Cut out of the floor.
  std::vector<Wall> walls;
  std::vector<Door> doors;
};

/// Adds the level to a Y-up model. Returns its floor, as polygons that do not overlap.
std::vector<Polygon> add_level(Model& model, const LevelPlan& plan, double elevation, double wall_height);

/// A point well on the floor, at `near` or within a metre of it.
std::optional<Vec2> find_floor(const std::vector<Polygon>& floor, Vec2 near);

/// `wanted` if it is in the polygon, and otherwise some point that is.
Vec2 point_inside(const Polygon& polygon, Vec2 wanted);

std::vector<std::array<Point, 3>> triangles_of(const Polygon& polygon, double elevation);

}  // namespace voxway
