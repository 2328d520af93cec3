// What a World is baked from: triangles or voxels, and what geometry cannot say.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "voxway/base.hpp"
#include "voxway/grid.hpp"

namespace voxway {

/// The axis that points up.
enum class Up { y, z };

/// A named run of Model::triangles. It ends where the next object begins.
struct Object {
  std::string name;
  std::uint32_t first_triangle = 0;
  std::vector<std::string> aliases =
      {};               ///< Other names that patterns match: its material, class or parents.
  std::string id = {};  ///< The file's own identifier, such as an IFC GlobalId.
};

/// The id of an object that holds the floor of a plan. A flight finds a ceiling over that, at the top of its
/// walls.
inline constexpr const char* plan_id = "plan";

/// A named storey.
struct Floor {
  std::string name;
  double elevation = 0;  ///< Metres along the up axis.
};

/// A named point or room. Routes can start and end at it, by name or by number.
struct Place {
  std::string name;
  Point at;                                     ///< The point, or the centre of the room's floor.
  std::string number = {};                      ///< A second name, such as "A102". May be empty.
  std::vector<std::array<Point, 3>> room = {};  ///< The room's floor as triangles. Empty for a point.
  std::string id = {};     ///< Unique in the model, and a third name. A bake fills in those that are missing.
  std::string floor = {};  ///< The name of its storey. Default: found from its height.
  double cost = 1;         ///< A factor on each metre in the room, as a zone has.
};

/// A doorway. It is open, unless a query avoids it.
struct Door {
  std::string id;  ///< Unique in the model. Routes can start and end at it.
  std::string name;
  Point at;                 ///< The middle of the threshold.
  Point along = {1, 0, 0};  ///< The level unit vector from one side of the frame to the other.
  double width = 0;         ///< Clear metres between the frames.
  double height = 0;
  std::string floor = {};  ///< The name of its storey. Default: found from its height.
  bool exit = false;
};

/// The last three are found from the geometry, for an agent that may take them.
enum class LinkKind { lift, stairs, escalator, ramp, door, drop, climb, jump };

/// A way between points that the geometry does not show. It runs between any two of its stops.
struct Link {
  std::string name;
  LinkKind kind = LinkKind::lift;
  std::vector<Point> stops;  ///< At least two, each with floor under it.
  /// Of one ride, in metres of walking, above 0 and at most 1e9. Default: the distance.
  std::optional<double> cost = {};
  bool one_way = false;  ///< Only in the order of `stops`.
  bool closed = false;
  std::optional<int> capacity = {};  ///< How many of a crowd ride at once, at least 1.
};

/// A box that changes the cost of each metre that the feet travel in it.
struct Zone {
  std::string name;
  Point min;
  Point max;
  double cost = 1;  ///< A factor above 0 and at most 1e9.
  bool closed = false;
};

/// Ties a model to the Earth: +X is east, +Y is up and -Z is north.
struct GeoOrigin {
  double longitude = 0;     ///< Degrees, at x = 0.
  double latitude = 0;      ///< Degrees, at z = 0.
  double level_height = 4;  ///< Metres from one level to the next. Level 0 is at y = 0.
};

/// What geometry cannot say.
struct Site {
  std::vector<Floor> floors = {};  ///< Default: found from the geometry.
  std::vector<Place> places = {};
  std::vector<Link> links = {};
  std::vector<Zone> zones = {};
  std::optional<GeoOrigin> geo = {};
  std::vector<Door> doors = {};
  std::vector<Point> exits = {};  ///< The ways out that are not doors.
};

/// Solid cubes. Cell (0, 0, 0) reaches from the origin to (pixel, pixel, pixel).
struct Voxels {
  BitGrid solid;
  double pixel = 1;  ///< Metres to the cell, above 0.
};

/// A building, in metres, within 1e8 of the origin. Triangles count whichever way they are wound.
/// Vertices without any triangles are a point cloud.
struct Model {
  std::vector<Point> vertices = {};
  std::vector<std::array<std::uint32_t, 3>> triangles = {};
  std::vector<Object> objects = {};  ///< In the order of their triangles. May be empty.
  std::optional<Voxels> voxels = {};
  Up up = Up::y;
  Site site = {};
};

/// How a floor plan is laid into a model.
struct PlanOptions {
  double pixel = 1;        ///< Metres to the cell, above 0.
  double elevation = 0;    ///< Of the floor, in metres.
  double wall_height = 2;  ///< Metres, above 0. Keep it below the next floor.
  double thin = 0;         ///< Strokes thinner than this many metres are left out, such as door swings.
};

/// Adds a floor with walls all round to a Y-up model. Set cells are walls; columns run along +X, rows along
/// +Z.
void add_plan(Model& model, const BitGrid& walls, const PlanOptions& options = {});

}  // namespace voxway
