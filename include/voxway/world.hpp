// A baked building, and the questions that it answers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "voxway/base.hpp"
#include "voxway/grid.hpp"
#include "voxway/model.hpp"
#include "voxway/route.hpp"

namespace voxway {

struct BakeOptions {
  /// The side of the voxels that stand for scans, foliage and whatever else has more triangles than they can
  /// show. All other geometry is exact. A gap of `2 * radius + cell` is passed. In metres, from 0.001 to 1.
  double cell = 0.05;
  /// The height, step and slope prepared at once. Others are prepared when a query first needs them.
  Agent agent = {};
  /// Called with the share done, 0 to 1, from one thread at a time. An exception from it ends the bake.
  std::function<void(double)> progress = {};
  /// A gap or hole in the floor that is narrower than this is floor. In metres, from 0 to 1.
  double gap = 0.05;
  /// Only the floor inside this rectangle is kept: x0, z0, x1, z1, with y for z in a Z-up model. Geometry
  /// outside it still counts, so give 2 m more.
  std::optional<std::array<double, 4>> bounds = {};
};

/// A standing place that a Query has found. It remembers its polygon, so later calls need not look for it.
/// It outlives changes to the world: if it has been covered, it moves to the nearest standing place.
class Location {
 public:
  /// One that is known by its point alone, such as one that was stored.
  explicit Location(Point point = {}) : at(point) {}

  Point at;

 private:
  friend struct LocationAccess;
  Point found_ = {};  // What `at` was, and the same in the navmesh's coordinates.
  Point local_ = {};
  std::int32_t polygon_ = 0;
  std::uint64_t navmesh_ = 0;  // The serial number of the one that has that polygon, or 0.
};

/// An end of a route: a point, a Location, or the name, number or id of a place, a door or an object. A name
/// with `*` or `?` stands for every place that matches, and "exit" for every exit; a route takes the nearest.
struct End {
  End(Point point) : value(point) {}
  End(double x, double y, double z) : value(Point{x, y, z}) {}
  End(const Location& located) : value(located.at), location(located) {}
  End(std::string place) : value(std::move(place)) {}
  End(const char* place) : value(std::string(place)) {}

  std::variant<Point, std::string> value;
  std::optional<Location> location = {};  ///< Where `value` came from, if it did.
};

/// An upright solid that can be added to a baked world.
struct Obstacle {
  enum class Shape { box, cylinder, mesh };

  Shape shape = Shape::box;
  Point at = {};           ///< The centre of its base.
  Point size = {1, 1, 1};  ///< Metres along each axis, above 0. A cylinder fills this box.
  double yaw = 0;          ///< Degrees about the up axis, by the right-hand rule.
  std::string name = {};   ///< Reported as Why::object.
  std::vector<std::array<Point, 3>> triangles = {};  ///< Of a mesh, measured from `at`. It ignores `size`.
};

enum class ObstacleId : std::uint32_t {};
enum class PartId : std::uint32_t {};

struct WorldInfo {
  Point min;  ///< The corners of the model's bounding box.
  Point max;
  std::size_t triangles = 0;
  double floor_area = 0;      ///< Square metres of floor, whatever the radius.
  std::vector<Floor> floors;  ///< The site's, or else those found from the geometry. Lowest first.
};

/// The floor that an agent can use, for drawing.
struct Surface {
  std::vector<std::array<Point, 3>> triangles;
  std::vector<std::array<Point, 2>> walls;     ///< Where the floor ends.
  std::vector<std::uint32_t> components = {};  ///< For each triangle, the number of its connected part.
  std::vector<std::uint32_t> areas = {};       ///< For each triangle, an index into `area_names`.
  std::vector<std::string> area_names = {};    ///< The objects and zones that the floor lies on or in.
};

/// The first wall in an agent's way.
struct RayHit {
  Point at;             ///< Where the agent stands when it touches the wall.
  Point normal;         ///< The level unit vector out of the wall.
  double distance = 0;  ///< Metres from the start.
  std::string object;   ///< The wall's name, if it has one.
};

/// Walking costs at the points of a regular lattice, on every storey.
struct Field {
  struct Sample {
    Point at;
    double cost = 0;       ///< To the nearest goal. Infinite where the floor is cut off.
    double clearance = 0;  ///< Metres to the nearest wall, at most 2.
  };

  double spacing = 0;           ///< Metres between samples.
  std::vector<Sample> samples;  ///< Only where the agent can stand.
};

/// The calls of a frame, for one agent and one set of options. It follows the changes to its world, and keeps
/// that alive. One thread at a time may use it. Nothing here throws for want of room.
class Query {
 public:
  Query(Query&& other) noexcept;
  Query& operator=(Query&& other) noexcept;
  ~Query();

  /// The nearest place where the agent can stand, within the option `snap`.
  [[nodiscard]] std::optional<Location> locate(const End& near);
  /// Moves the agent as far towards `to` as it can go, along walls and up steps.
  [[nodiscard]] Location slide(const Location& from, Point to);
  /// The first wall on the straight way to `to`, as seen from above.
  [[nodiscard]] std::optional<RayHit> raycast(const Location& from, Point to);
  /// It has no `why`.
  [[nodiscard]] Route route(const End& from, const End& to);
  /// The same two into a result that the caller keeps. Its memory is used again, so that a frame allocates
  /// nothing. The first returns whether a wall was hit, and does not name it.
  bool raycast(const Location& from, Point to, RayHit& hit);
  void route(const End& from, const End& to, Route& route);
  /// Metres from the agent's centre to the nearest wall, and at most `most`.
  [[nodiscard]] double distance_to_wall(const Location& from, double most);

 private:
  friend class World;
  struct State;
  explicit Query(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

struct WorldState;

/// A baked model. Any number of threads may query and change it at once: a query sees the world as it
/// was when the query began. A copy is cheap, and changes apart from the original.
class World {
 public:
  static World bake(Model model, const BakeOptions& options = {});

  /// The contents of a `.vxw` file.
  [[nodiscard]] std::vector<std::byte> to_bytes() const;

  static World from_bytes(std::span<const std::byte> bytes);
  /// A copy that saves small. It keeps only the floor for the height, step and slope of an agent, by default
  /// the one baked for, and serves any radius. It throws Error if asked for others, for jumps or for flight.
  [[nodiscard]] World compact(const std::optional<Agent>& agent = {}) const;
  /// Its model is then that floor, with a wall round it and no ceiling.
  [[nodiscard]] bool is_compact() const;

  /// A copy for one agent, by default the one baked for, that holds only its navmesh and the site, and opens
  /// with no baking. Whatever is left at its default in a call's agent is that agent's. It throws Error if
  /// asked for another, for flight or for a long body, and its routes have no `why`.
  [[nodiscard]] World runtime(const std::optional<Agent>& agent = {}) const;
  [[nodiscard]] bool is_runtime() const;
  /// As `from_bytes`, for a runtime world alone. A program that opens no others links none of the baker.
  static World from_runtime_bytes(std::span<const std::byte> bytes);
  /// That it was baked for.
  [[nodiscard]] Agent agent() const;
  /// Throws Error if this is a runtime world for any other agent, even where that has a default.
  void require(const Agent& agent) const;

  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(World other) noexcept;
  ~World();

  /// Prepares an agent's height, step and slope (or flight), costs and jumps now, so that no later query has
  /// to. For flight it makes a roadmap for the radius. Unless `why` is false it prepares reasons too, which
  /// takes about as long as a bake.
  void prepare(const RouteOptions& options) const;

  /// Does all the slow work for these options now. Throws Error for flight or a long body.
  [[nodiscard]] Query query(const RouteOptions& options = {}) const;

  [[nodiscard]] Route route(const End& from, const End& to, const RouteOptions& options = {}) const;
  /// The cheapest route to any of the goals.
  [[nodiscard]] Route route_to_nearest(const End& from, std::span<const End> goals,
                                       const RouteOptions& options = {}) const;
  /// A route through each of `via`, and then to the nearest of the goals.
  [[nodiscard]] Route tour(const End& from, std::span<const End> via, std::span<const End> goals,
                           const RouteOptions& options = {}) const;
  /// The cost from each start to each goal, a row to a start. Infinite where there is no route.
  [[nodiscard]] std::vector<std::vector<double>> matrix(std::span<const End> from, std::span<const End> to,
                                                        const RouteOptions& options = {}) const;
  /// The cost from everywhere to the nearest goal, sampled every `spacing` metres: above 0, and for at
  /// most 50 million samples. With no goals it gives the clearance alone.
  [[nodiscard]] Field field(std::span<const End> goals, double spacing,
                            const RouteOptions& options = {}) const;

  /// The nearest place where the agent can stand, within `options.snap`.
  [[nodiscard]] std::optional<Point> snap(const End& near, const RouteOptions& options = {}) const;
  /// A point that the agent can reach from `from`. The same seed gives the same point.
  [[nodiscard]] std::optional<Point> random_point(const End& from, std::uint64_t seed,
                                                  const RouteOptions& options = {}) const;
  /// The same, no farther than `within` metres from `from`.
  [[nodiscard]] std::optional<Point> random_point(const End& from, std::uint64_t seed,
                                                  const RouteOptions& options, double within) const;
  /// Moves the agent as far towards `to` as it can go, along walls and up steps, and returns where it ends.
  /// This and `raycast` throw Error if the agent has no room within `options.snap` of `from`.
  [[nodiscard]] Point slide(Point from, Point to, const RouteOptions& options = {}) const;
  /// The first wall on the straight way to `to`, as seen from above.
  [[nodiscard]] std::optional<RayHit> raycast(Point from, Point to, const RouteOptions& options = {}) const;
  /// Whether the agent can go in a straight line, as seen from above, from one point to the other.
  [[nodiscard]] bool is_clear(Point from, Point to, const RouteOptions& options = {}) const;
  /// Whether the agent that a route was found for can still follow it, in the world as it is now.
  [[nodiscard]] bool is_valid(const Route& route) const;
  /// The same for the agent and the closures of these options.
  [[nodiscard]] bool is_valid(const Route& route, const RouteOptions& options) const;

  [[nodiscard]] WorldInfo info(const Agent& agent = {}) const;
  [[nodiscard]] Surface surface(const Agent& agent = {}) const;
  /// The part of that floor which is at least `radius` from the walls.
  [[nodiscard]] Surface surface(const Agent& agent, double radius) const;
  /// The places that a name stands for as an end: one, or all that match a pattern, or every exit.
  [[nodiscard]] std::vector<Place> places(std::string_view name) const;
  /// The zones and links as they are now.
  [[nodiscard]] std::vector<Zone> zones() const;
  [[nodiscard]] std::vector<Link> links() const;
  /// The model as it was baked, without live changes.
  [[nodiscard]] const Model& model() const;

  ObstacleId add(const Obstacle& obstacle);
  /// Puts the centre of an obstacle's base at `at`.
  void move(ObstacleId id, Point at);
  /// The same, and turns it to `yaw` degrees.
  void move(ObstacleId id, Point at, double yaw);
  void remove(ObstacleId id);
  void add_link(const Link& link);
  /// Removes every link of this name.
  void remove_link(std::string_view name);
  void add_zone(const Zone& zone);
  /// Removes every zone of this name.
  void remove_zone(std::string_view name);
  /// Closes or opens every zone and link of this name.
  void set_closed(std::string_view name, bool closed);
  /// Fills or empties a cell of Model::voxels.
  void set_cell(Cell cell, bool solid);
  /// Adds to a runtime world the floor of another for the same agent. They are joined wherever their bounds
  /// meet.
  PartId join(const World& other);
  void remove_part(PartId id);

 private:
  friend std::shared_ptr<WorldState> state_of(const World& world) { return world.state_; }
  using State = WorldState;

  explicit World(std::shared_ptr<State> state);
  std::shared_ptr<State> state_;  // Its queries and crowds share it.
};

}  // namespace voxway
