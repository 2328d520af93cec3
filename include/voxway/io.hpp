// Files. The extension, in any letter case, chooses the format. Bad input throws an Error that names the
// file. voxway::io has all of this, and docs/formats.md says which smaller target has each function.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "voxway/voxway.hpp"

namespace voxway {

/// Saves bytes as every `write_` function does: in a temporary file that is then renamed, so that a failure
/// leaves an earlier file of this name as it was.
void write_file(const std::string& path, std::string_view bytes);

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
  /// Patterns for the layers of a DXF drawing. By default they are known by their usual names.
  std::vector<std::string> walls = {};
  std::vector<std::string> doors = {};
  double thin = 0;  ///< Strokes in a plan picture that are thinner than this, in metres, are ignored.
  bool unknown_free = false;  ///< Whether the unknown cells of a ROS map are floor.
  /// Whether to look for rooms, doors and exits in a mesh or a plan picture. Drawings and IFC files always
  /// are.
  bool find_rooms = false;
};

/// A layer of a drawing.
struct DrawingLayer {
  std::string name;
  std::string role;  ///< What it was taken for: "walls", "doors", "text", "frozen" or "ignored".
};

/// A model, and what else its file says about routes.
struct ModelFile {
  Model model;
  std::optional<Point> start = {};  ///< As marked in a grid file.
  std::optional<Point> goal = {};
  std::vector<std::string> warnings = {};  ///< What was left out or looks wrong, a sentence for each.
  std::vector<DrawingLayer> layers = {};
  /// The BakeOptions::gap that a sparse point cloud needs for its floor to be whole.
  std::optional<double> gap = {};
  bool is_plan = false;   ///< It is made from a drawing or a 2D grid, and not from shapes in space.
  std::string name = {};  ///< The building's, if an IFC file states one.
};

/// Reads a 3D model, a floor plan, a drawing, a 3D grid, a map or a site file, in metres along the file's own
/// axes. A plan or map gets one entry in Site::floors.
Model read_model(const std::string& path, const ReadOptions& options = {});
/// The same, with the ends that the file marks.
ModelFile read_model_file(const std::string& path, const ReadOptions& options = {});
/// Reads several files as one building.
ModelFile read_model_files(std::span<const std::string> paths, const ReadOptions& options = {});
/// As read_model_file, for a mesh or a point cloud alone, and without `find_rooms`. It needs only
/// voxway::io_mesh.
ModelFile read_mesh_file(const std::string& path, const ReadOptions& options = {});

/// A file in memory.
struct NamedBytes {
  std::string name;
  std::string_view bytes;
};

/// As read_model_file, for a DXF drawing or the files of an IMDF archive that are in memory.
ModelFile dxf_from_bytes(std::string_view bytes, const ReadOptions& options = {});
ModelFile imdf_from_files(std::span<const NamedBytes> files, const ReadOptions& options = {});

/// Saves the triangles of a model, in single precision, as one object of this name in a `.glb` or `.obj`
/// file.
void write_model(const std::string& path, const Model& model, const std::string& name = "model");

/// Opens a `.vxw` file.
World read_world(const std::string& path);
/// Saves a `.vxw` file.
void write_world(const std::string& path, const World& world);

/// One row of a table of route queries.
struct RouteQuery {
  End from;
  End to;
  std::optional<double> radius = {};  ///< Metres, like `height` and `step`. Empty where the row has none.
  std::optional<double> height = {};
  std::optional<double> step = {};
  std::size_t row = 0;  ///< In the file, from 1.
  bool is_2d = false;  ///< The table has two columns to a point, as on a one-floor plan. They are in x and y.
  std::optional<double> speed = {};  ///< For a crowd: metres a second.
  std::optional<double> start = {};  ///< For a crowd: the second at which the person sets out.
};

/// Reads a CSV table with columns `from_x`, `from_y`, `from_z` or `from`, and the same for `to`.
std::vector<RouteQuery> read_queries(const std::string& path);

/// What a picture of a route shows besides the route.
struct WriteRouteOptions {
  /// The plans are of the floor that this agent can use. Default: the route's own.
  std::optional<Agent> agent = {};
  /// The ends that were asked for, marked where the route does not reach them.
  std::optional<Point> from = {};
  std::optional<Point> to = {};
  std::optional<LongBody> body = {};  ///< Its outline is drawn along the way.
};

/// Saves a route as a plan of each storey that it visits (`.png`, `.svg`), as data (`.json`, `.geojson`) or
/// as a tube to lay over the model (`.glb`).
void write_route(const std::string& path, const World& world, const Route& route,
                 const WriteRouteOptions& options = {});

/// Saves the floor that an agent's centre can use, as `.obj`, `.glb` or `.png`. As `.yaml` it is a Nav2 map
/// of the storey `floor`, with a `.pgm` file beside it, and reaches up to the walls.
void write_surface(const std::string& path, const World& world, const Agent& agent = {},
                   const std::string& floor = "");

struct VisitorOptions {
  std::string title;
  Language language = Language::en;
  std::optional<End> here = {};  ///< Where routes start, on a kiosk.
};

/// The plan of each storey and the places on it, as the JSON that the page of `voxway publish` draws.
std::string visitor_map(const World& world, const VisitorOptions& options);

/// Saves World::matrix as `.csv`, under the names of its rows and columns.
void write_matrix(const std::string& path, const std::vector<std::vector<double>>& costs,
                  std::span<const std::string> from, std::span<const std::string> to);

/// Where one of a crowd was at one time.
struct TrackPoint {
  PersonId id = {};
  double time = 0;
  Point at = {};
};

/// Saves tracks, which are in order of time, as `.csv`; or as a `.png` of each storey, coloured by the
/// highest density that it met.
void write_tracks(const std::string& path, const World& world, std::span<const TrackPoint> tracks,
                  const Agent& agent = {});

/// What heads a report.
struct ReportOptions {
  std::string title = {};  ///< The building's name.
  std::string file = {};   ///< That of its model.
};

/// Saves an audit as a report (`.html`), its rooms as `.csv`, or its findings as `.bcf`.
void write_audit(const std::string& path, const World& world, const Audit& audit,
                 const ReportOptions& options = {});

/// Saves an evacuation as a report (`.html`).
void write_evacuation(const std::string& path, const World& world, const EvacuationResult& result,
                      const ReportOptions& options = {}, Language language = Language::en);

/// What a field shows about a building. Each `floor` is the name of a storey.
struct FieldReport {
  struct Farthest {
    Point at;
    std::string floor;
    double cost = 0;
  };
  /// A connected piece of floor from which no goal can be reached.
  struct CutOff {
    Point at;  ///< Its point that is farthest from the walls.
    std::string floor;
    double area = 0;  ///< Square metres on which the agent can stand.
  };
  struct CutOffPlace {
    Place place;
    std::string floor;
    Route route;  ///< The attempt to reach a goal from there, with its reason.
  };

  std::optional<Farthest> farthest = {};  ///< Empty if the agent has no room near any goal.
  double reachable_area = 0;              ///< Square metres, like `cut_off_area`.
  double cut_off_area = 0;
  std::vector<CutOff> cut_off = {};  ///< Largest first.
  std::vector<CutOffPlace> cut_off_places = {};
  double spacing = 0;              ///< Metres between the columns, and the rows, of write_field's array.
  Point origin = {};               ///< Of its column 0 and row 0, at a height of 0.
  std::vector<Floor> floors = {};  ///< One for each of its slices.
};

/// `goals` and `options` are those that World::field was given.
FieldReport report_on(const Field& field, const World& world, std::span<const End> goals,
                      const RouteOptions& options = {});

struct WriteFieldOptions {
  Agent agent = {};               ///< The one that the field was made for.
  std::vector<Point> goals = {};  ///< Marked on a picture.
};

/// Saves a field as a plan of each storey (`.png`), or as an array of costs with a slice for each (`.npy`). A
/// cost is NaN where the agent cannot stand, and infinite where the floor is cut off.
void write_field(const std::string& path, const World& world, const Field& field,
                 const WriteFieldOptions& options = {});

/// One line of JSON, as `voxway route`, `info`, `field` and `audit` print it. In a venue, points are
/// longitude, latitude and level.
std::string to_json(const Route& route, const Model& model);
std::string to_json(const WorldInfo& info, const Model& model);
std::string to_json(const WorldInfo& info, const Model& model, std::span<const DrawingLayer> layers);
std::string to_json(const FieldReport& report, const Model& model);
std::string to_json(const Audit& audit, const Model& model);

/// As spelt in JSON and in site files: "start_blocked", "lift".
std::string_view name_of(Status status);
std::string_view name_of(LinkKind kind);
std::string_view name_of(Why::Kind kind);
std::string_view name_of(Direction::Kind kind);
std::string_view name_of(Finding::Rule rule);
std::string_view name_of(Finding::Kind kind);
std::string_view name_of(Person::State state);

/// For people: "Route of 6.0 m, about 5 s, narrowest 0.90 m."
std::string to_string(const Route& route);
/// Its sentence, and its time in brackets.
std::string to_string(const Direction& direction);
/// "7 x 5", or "7 x 5 x 3".
std::string to_string(Size size);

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

/// Throws Error if read_grid would refuse a grid of this size as empty or too large.
void check_grid_size(Size size);

/// Saves cells as `.npy` (1 for solid) or `.txt`. An array has the shape (z, y, x), or (y, x) if `is_2d` and
/// there is one slice.
void write_grid(const std::string& path, const BitGrid& solid, bool is_2d = false);
/// Saves numbers as `.npy`.
void write_grid(const std::string& path, const Grid3D<float>& values, bool is_2d = false);
void write_grid(const std::string& path, const Grid3D<std::int32_t>& values, bool is_2d = false);
void write_grid(const std::string& path, const Grid3D<std::uint32_t>& values, bool is_2d = false);
/// What a `.txt` file holds: a line for each row, '#' for solid and '.' for free, and an empty line between
/// slices.
std::string to_text(const BitGrid& solid);

/// Saves the quads that `mesh` made of a grid, in the grid's colours: as `.glb`, as `.obj` with a `.mtl` file
/// beside it if there are materials, or as a `.png` seen from a corner. `up` is y or z.
void write_mesh(const std::string& path, std::span<const Quad> quads, const GridFile& grid,
                Axis up = Axis::y);

/// Reads a path from JSON: the `cells` that `voxway search` prints, or a bare list of cells. Each must be
/// inside a grid of this size.
std::vector<Cell> read_path(const std::string& path, Size size);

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
/// Whether a file is for read_graph and not for read_grid, since both take `.json`.
bool is_graph_file(const std::string& path);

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
