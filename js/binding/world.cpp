// The functions behind WorldCalls in js/src/calls.ts.
#include "voxway/world.hpp"

#include "primitives.hpp"

/// Supplied by JavaScript. Returns 0 to end the bake.
extern "C" int voxway_progress(double share);

namespace voxway::wire {
namespace {

struct Plan : PlanOptions {
  BitGrid walls;
};

void set_step_free(Agent& agent, bool wanted) {
  if (wanted) agent = step_free;
}

const std::string* named_object(const Why& why) { return why.object.empty() ? nullptr : &why.object; }

World* bake(Model&& model, const std::vector<Plan>& plans, BakeOptions&& options) {
  for (const Plan& plan : plans) add_plan(model, plan.walls, plan);
  options.progress = [](double share) {
    if (voxway_progress(share) == 0) throw Error("the bake was stopped");
  };
  return new World(World::bake(std::move(model), options));
}

World* from_bytes(std::span<const std::byte> bytes) { return new World(World::from_bytes(bytes)); }

std::vector<std::byte> to_bytes(const World* world) { return world->to_bytes(); }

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
                                  const RouteOptions& options) {
  return world->random_point(from, seed, options);
}

bool is_clear(const World* world, Point from, Point to, const RouteOptions& options) {
  return world->is_clear(from, to, options);
}

bool is_valid(const World* world, const Route& route, const RouteOptions& options) {
  return world->is_valid(route, options);
}

WorldInfo info(const World* world, const Agent& agent) { return world->info(agent); }

Surface surface(const World* world, const Agent& agent) { return world->surface(agent); }

const Model& model(const World* world) { return world->model(); }

ObstacleId add(World* world, const Obstacle& obstacle) { return world->add(obstacle); }

void move(World* world, ObstacleId id, Point at) { world->move(id, at); }

void remove(World* world, ObstacleId id) { world->remove(id); }

void set_closed(World* world, const std::string& name, bool closed) { world->set_closed(name, closed); }

void set_cell(World* world, Cell cell, bool solid) { world->set_cell(cell, solid); }

}  // namespace
}  // namespace voxway::wire

#include "world_calls.hpp"
