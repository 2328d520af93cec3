// The functions behind WorldCalls in js/src/calls.ts.
#include "voxway/world.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "primitives.hpp"
#include "voxway/audit.hpp"
#include "voxway/crowd.hpp"

/// Supplied by JavaScript. Returns 0 to end the bake.
extern "C" int voxway_progress(double share);

namespace voxway::wire {
namespace {

struct Plan : PlanOptions {
  BitGrid walls;
};

/// JavaScript has a person's route options among the others.
struct FlatPersonOptions : PersonOptions, RouteOptions {
  FlatPersonOptions() : RouteOptions(PersonOptions::route) {}

  [[nodiscard]] PersonOptions nested() const {
    PersonOptions options = *this;
    options.route = *this;
    return options;
  }
};

struct RouteCheck {
  Route route;
  RouteOptions options;
};

void set_route(RouteCheck& check, const Route& route) {
  check = {route, {.agent = route.agent, .fly = route.fly}};
}

void set_step_free(Agent& agent, std::optional<bool> wanted) {
  if (!wanted) return;
  const Agent like = *wanted ? step_free : Agent{};
  agent.step = like.step;
  agent.slope = like.slope;
  agent.stairs = like.stairs;
}

template <class T>
const T* unless_empty(const T& values) {
  return values.empty() ? nullptr : &values;
}

const auto* some_headings(const Route& route) { return unless_empty(route.headings); }
const auto* some_stops(const Route& route) { return unless_empty(route.stops); }

const std::string* named_object(const auto& holder) { return unless_empty(holder.object); }

World* bake(Model&& model, const std::vector<Plan>& plans, BakeOptions&& options) {
  for (const Plan& plan : plans) add_plan(model, plan.walls, plan);
  options.progress = [](double share) {
    if (voxway_progress(share) == 0) throw Error("the bake was stopped");
  };
  return new World(World::bake(std::move(model), options));
}

World* from_bytes(std::span<const std::byte> bytes) { return new World(World::from_bytes(bytes)); }

std::vector<std::byte> to_bytes(const World* world) { return world->to_bytes(); }

std::vector<std::byte> to_compact_bytes(const World* world) { return world->compact().to_bytes(); }

void dispose_world(const World* world) { delete world; }

void prepare(const World* world, const RouteOptions& options) { world->prepare(options); }

Route route(const World* world, const End& from, const End& to, const RouteOptions& options) {
  return world->route(from, to, options);
}

Route route_to_nearest(const World* world, const End& from, const std::vector<End>& goals,
                       const RouteOptions& options) {
  return world->route_to_nearest(from, goals, options);
}

Route tour(const World* world, const End& from, const std::vector<End>& via, const std::vector<End>& goals,
           const RouteOptions& options) {
  return world->tour(from, via, goals, options);
}

std::vector<std::vector<double>> matrix(const World* world, const std::vector<End>& from,
                                        const std::vector<End>& to, const RouteOptions& options) {
  return world->matrix(from, to, options);
}

Field field(const World* world, const std::vector<End>& goals, double spacing, const RouteOptions& options) {
  return world->field(goals, spacing, options);
}

std::optional<Point> snap(const World* world, const End& near, const RouteOptions& options) {
  return world->snap(near, options);
}

std::optional<Point> random_point(const World* world, const End& from, std::uint64_t seed,
                                  const RouteOptions& options, double within) {
  return world->random_point(from, seed, options, within);
}

Point slide(const World* world, Point from, Point to, const RouteOptions& options) {
  return world->slide(from, to, options);
}

std::optional<RayHit> raycast(const World* world, Point from, Point to, const RouteOptions& options) {
  return world->raycast(from, to, options);
}

bool is_clear(const World* world, Point from, Point to, const RouteOptions& options) {
  return world->is_clear(from, to, options);
}

bool is_valid(const World* world, const RouteCheck& check) {
  return world->is_valid(check.route, check.options);
}

WorldInfo info(const World* world, const Agent& agent) { return world->info(agent); }

Surface surface(const World* world, const Agent& agent, double radius) {
  return world->surface(agent, radius);
}
std::vector<Place> places(const World* world, const std::string& name) { return world->places(name); }
std::vector<Link> links(const World* world) { return world->links(); }
Audit audit(const World* world, const AuditOptions& options) { return voxway::audit(*world, options); }

const Model& model(const World* world) { return world->model(); }

ObstacleId add(World* world, const Obstacle& obstacle) { return world->add(obstacle); }

void move(World* world, ObstacleId id, Point at, std::optional<double> yaw) {
  yaw ? world->move(id, at, *yaw) : world->move(id, at);
}
void add_link(World* world, const Link& link) { world->add_link(link); }
void remove_link(World* world, const std::string& name) { world->remove_link(name); }

void remove(World* world, ObstacleId id) { world->remove(id); }

void set_closed(World* world, const std::string& name, bool closed) { world->set_closed(name, closed); }

void set_cell(World* world, Cell cell, bool solid) { world->set_cell(cell, solid); }

Query* query(const World* world, const RouteOptions& options) { return new Query(world->query(options)); }
void dispose_query(const Query* query) { delete query; }
std::optional<Location> locate(Query* query, const End& near) { return query->locate(near); }
Location query_slide(Query* query, const Location& from, Point to) { return query->slide(from, to); }
std::optional<RayHit> query_raycast(Query* query, const Location& from, Point to) {
  return query->raycast(from, to);
}
Route query_route(Query* query, const End& from, const End& to) { return query->route(from, to); }
double distance_to_wall(Query* query, const Location& from, double most) {
  return query->distance_to_wall(from, most);
}

Crowd* crowd(const World* world) { return new Crowd(*world); }
void dispose_crowd(const Crowd* crowd) { delete crowd; }

PersonId add_person(Crowd* crowd, const End& from, const std::vector<End>& goals,
                    const FlatPersonOptions& options) {
  return crowd->add(from, goals, options.nested());
}

PersonId spread(Crowd* crowd, int count, const std::vector<End>& goals, std::uint64_t seed,
                const FlatPersonOptions& options) {
  if (count < 0) throw Error("the count of people must be at least 0");
  return crowd->spread(std::size_t(count), goals, seed, options.nested());
}

void send(Crowd* crowd, PersonId id, const std::vector<End>& goals) { crowd->send(id, goals); }
void remove_person(Crowd* crowd, PersonId id) { crowd->remove(id); }
void update(Crowd* crowd, double seconds) { crowd->update(seconds); }
double crowd_time(const Crowd* crowd) { return crowd->time(); }
std::span<const Person> people(const Crowd* crowd) { return crowd->people(); }
std::span<const Person> poses(const Crowd* crowd) { return crowd->people(); }

}  // namespace
}  // namespace voxway::wire

#include "world_calls.hpp"
