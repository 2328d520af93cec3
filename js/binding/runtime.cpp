// The functions behind RuntimeCalls in js/src/calls.ts.
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fields.hpp"
#include "voxway/crowd.hpp"
#include "voxway/names.hpp"

namespace voxway::wire {
namespace {

/// JavaScript has a person's route options among the others.
struct FlatPersonOptions : PersonOptions, RouteOptions {
  using PersonOptions::closest;

  FlatPersonOptions() : RouteOptions(PersonOptions::route) {}

  [[nodiscard]] PersonOptions nested() const {
    PersonOptions options = *this;
    options.route = *this;
    return options;
  }
};

struct ActivePeople {
  std::span<const PersonId> ids;
  std::vector<Person> poses;
};

struct RouteCheck {
  Route route;
  RouteOptions options;
};

void set_route(RouteCheck& check, const Route& route) {
  check = {route, {.agent = route.agent, .fly = route.fly}};
}

World* from_runtime_bytes(std::span<const std::byte> bytes) {
  return new World(World::from_runtime_bytes(bytes));
}
std::vector<double> match_names(const std::string& typed, const std::vector<std::string>& names) {
  return voxway::match_names(typed, names);
}
bool is_runtime(const World* world) { return world->is_runtime(); }
Agent agent(const World* world) { return world->agent(); }
void require_agent(const World* world, const Agent& agent) { world->require(agent); }

std::vector<Zone> zones(const World* world) { return world->zones(); }
void add_zone(World* world, const Zone& zone) { world->add_zone(zone); }
void remove_zone(World* world, const std::string& name) { world->remove_zone(name); }

double join(World* world, const World* other) { return std::uint32_t(world->join(*other)); }
double join_bytes(World* world, std::span<const std::byte> bytes) {
  return std::uint32_t(world->join(World::from_runtime_bytes(bytes)));
}
void remove_part(World* world, int id) { world->remove_part(PartId(id)); }

void dispose_world(const World* world) { delete world; }

void prepare(const World* world, const RouteOptions& options) { world->prepare(options); }

Route route(const World* world, const End& from, const End& to, const RouteOptions& options) {
  return world->route(from, to, options);
}

Route route_to_nearest(const World* world, const End& from, const std::vector<End>& goals,
                       const RouteOptions& options) {
  return world->route_to_nearest(from, goals, options);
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

ObstacleId add(World* world, const Obstacle& obstacle) { return world->add(obstacle); }

void move(World* world, ObstacleId id, Point at, std::optional<double> yaw) {
  yaw ? world->move(id, at, *yaw) : world->move(id, at);
}

void add_link(World* world, const Link& link) { world->add_link(link); }

void remove_link(World* world, const std::string& name) { world->remove_link(name); }

void remove(World* world, ObstacleId id) { world->remove(id); }

void set_closed(World* world, const std::string& name, bool closed) { world->set_closed(name, closed); }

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

void send(Crowd* crowd, const std::vector<PersonId>& ids, const std::vector<End>& goals) {
  crowd->send(ids, goals);
}

void drive(Crowd* crowd, PersonId id, Point velocity) { crowd->drive(id, velocity); }

void place(Crowd* crowd, PersonId id, const End& at) { crowd->place(id, at); }

void set_speed(Crowd* crowd, PersonId id, double speed) { crowd->set_speed(id, speed); }

void remove_person(Crowd* crowd, PersonId id) { crowd->remove(id); }

void update(Crowd* crowd, double seconds) { crowd->update(seconds); }

double crowd_time(const Crowd* crowd) { return crowd->time(); }

std::span<const Person> people(const Crowd* crowd) { return crowd->people(); }

std::span<const Person> poses(const Crowd* crowd) { return crowd->people(); }

ActivePeople active(const Crowd* crowd) {
  ActivePeople found = {crowd->active(), std::vector<Person>(crowd->active().size())};
  for (std::size_t i = 0; i < found.ids.size(); ++i)
    found.poses[i] = crowd->people()[std::size_t(found.ids[i])];
  return found;
}

}  // namespace
}  // namespace voxway::wire

#include "runtime_calls.hpp"
