// One level of a mapped venue: from outlines and door points to floor and walls.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/polygon.hpp"
#include "io/map/clipping.hpp"
#include "voxway/model.hpp"

namespace voxway {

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
    Vec2 along = {};  ///< Default: that of the nearest wall.
  };
  /// Something that stands on the floor, such as steps or a kerb.
  struct Block {
    std::vector<Polygon> outline;
    double height = 0;
    std::string name;
  };

  std::vector<Polygon> floors;
  std::vector<Path> paths;      ///< Floor along a line.
  std::vector<Polygon> solids;  ///< Cut out of the floor.
  std::vector<Wall> walls;
  std::vector<Door> doors;
  std::vector<Block> blocks;
  std::vector<Polygon>
      raised;  ///< The blocks that links stop on. They are in no room, so no route starts there.
};

/// Adds the level to a Y-up model. Returns its floor, as polygons that do not overlap.
std::vector<Polygon> add_level(Model& model, const LevelPlan& plan, double elevation, double wall_height);

/// A step that people take and wheels do not, which stands for steps whose shape is not given.
inline constexpr double token_step = 0.15;
/// In metres, for stairs whose width is not given.
inline constexpr double usual_stair_width = 2;
/// The cost of a room that is not for the public. Routes go round it where they can.
inline constexpr double restricted_cost = 10;

/// All that is in `some` and not in `taken`, as polygons that do not overlap.
std::vector<Polygon> combine(const std::vector<Polygon>& some, const std::vector<Polygon>& taken);
std::vector<Polygon> overlap(const std::vector<Polygon>& some, const std::vector<Polygon>& others);
/// With every side moved out by `distance`, or in if that is negative.
std::vector<Polygon> grown(const std::vector<Polygon>& polygons, double distance);
/// What is within half of `width` of a line. Its ends are cut square, half a width beyond if `extended`.
std::vector<Polygon> strip_along(const Outline& line, double width, bool extended);
/// The same with mitred corners, as a wide polyline is drawn.
std::vector<Polygon> outline_of_stroke(const Outline& line, double width);

bool contains(const Polygon& polygon, Vec2 point);
double area_of(const std::vector<Polygon>& polygons);
/// Between the nearest two parallel lines that hold them all. Infinite if they have no area.
double least_width(const std::vector<Polygon>& polygons);
Vec2 centroid_of(const std::vector<Polygon>& polygons);
/// A room of a Y-up model, with its centre.
Place room_of(const std::vector<Polygon>& polygons, double elevation);

/// A point well on the floor, at `near` or within a metre of it.
std::optional<Vec2> find_floor(const std::vector<Polygon>& floor, Vec2 near);

/// `wanted` if it is in the polygon, and otherwise some point that is.
Vec2 point_inside(const Polygon& polygon, Vec2 wanted);

std::vector<std::array<Point, 3>> triangles_of(const Polygon& polygon, double elevation);

}  // namespace voxway
