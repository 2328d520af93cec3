// Files. The extension, in any letter case, chooses the format. Bad input throws an Error that names the
// file.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "voxway/voxway.hpp"

namespace voxway {

enum class Unit { mm, cm, m, in, ft };

struct ReadOptions {
  /// Default: Z in IFC, ROS and .vox files, what an FBX, DAE or site file says, and otherwise Y.
  std::optional<Up> up = {};
  /// What a 3D model is really in, whatever its format claims. Default: the file's own unit, or metres.
  std::optional<Unit> unit = {};
  /// Objects to leave out, with their children. A pattern with `*` or `?` has to match the whole name, and
  /// any other the start of a word in it. Letter case does not matter.
  std::vector<std::string> exclude = {};
  double pixel = 1;  ///< Metres to the cell of a grid file, above 0.
};

/// A model, and what else its file says about routes.
struct ModelFile {
  Model model;
  std::optional<Point> start = {};  ///< As marked in a grid file.
  std::optional<Point> goal = {};
};

/// Reads a 3D model, a floor plan, a 3D grid, a map or a site file, in metres along the file's own axes.
/// A plan or map gets one entry in Site::floors.
Model read_model(const std::string& path, const ReadOptions& options = {});
/// The same, with the ends that the file marks.
ModelFile read_model_file(const std::string& path, const ReadOptions& options = {});

/// Opens a `.vxw` file.
World read_world(const std::string& path);
/// Saves a `.vxw` file. If that fails, an earlier file of this name is untouched.
void write_world(const std::string& path, const World& world);

/// What a picture of a route shows besides the route.
struct WriteRouteOptions {
  Agent agent = {};  ///< The plans are of the floor that this agent can use.
  /// The ends that were asked for, marked where the route does not reach them.
  std::optional<Point> from = {};
  std::optional<Point> to = {};
};

/// Saves a route as a plan of each storey that it visits (`.png`, `.svg`), as data (`.json`, `.geojson`) or
/// as a tube to lay over the model (`.glb`).
void write_route(const std::string& path, const World& world, const Route& route,
                 const WriteRouteOptions& options = {});

struct GridFileOptions {
  /// Read numbers as weights: 0 is a wall, and anything else the cost of entering the cell.
  bool weights = false;
};

/// What a grid file holds.
struct GridFile {
  BitGrid solid;
  bool is_2d = false;                   ///< The file had no third axis.
  Grid3D<double> weights = {};          ///< Empty unless GridFileOptions::weights was set. 0 in walls.
  Grid3D<std::uint8_t> materials = {};  ///< 0 in free cells. Empty if all solid cells are alike.
  std::vector<std::array<std::uint8_t, 4>> palette = {};  ///< RGBA for each material. May be empty.
  std::optional<Cell> start = {};
  std::optional<Cell> goal = {};
};

/// Reads a 2D or 3D grid, a picture or a `.vox` file as cells.
GridFile read_grid(const std::string& path, const GridFileOptions& options = {});

/// A Moving AI scenario.
struct Scenario {
  std::vector<GridQuery> queries;
  std::vector<double> costs;  ///< The shortest length that the file states for each query.
};

/// Reads a `.scen` or `.3dscen` file that was made for a grid of this size.
Scenario read_scenario(const std::string& path, Size size);

struct GraphFile {
  Graph graph;
  std::vector<std::string> ids;  ///< One for each node.
};

/// Reads a waypoint graph from JSON.
GraphFile read_graph(const std::string& path);

/// A position in a GeoJSON venue.
struct GeoPoint {
  double longitude = 0;  ///< Degrees, from -180 to 180.
  double latitude = 0;   ///< Degrees, from -90 to 90.
  double level = 0;      ///< In storeys, as OpenStreetMap counts them.
};

/// Between a venue's own coordinates and the metres of its model. `origin` is its Site::geo.
Point from_geo(const GeoOrigin& origin, GeoPoint position);
GeoPoint to_geo(const GeoOrigin& origin, Point point);

}  // namespace voxway
